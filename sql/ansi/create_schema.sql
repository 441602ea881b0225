-- For scdd's own tables.
CREATE SCHEMA {schema};
