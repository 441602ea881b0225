-- What a name without a schema can mean.
SELECT table_schema, table_name, 0 FROM information_schema.tables WHERE table_schema = DATABASE();
