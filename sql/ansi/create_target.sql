-- The dimension.
CREATE TABLE {target} (
    {definitions}) {table_options};
