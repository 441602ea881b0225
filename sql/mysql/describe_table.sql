-- Name, type, collation, whether NULL is allowed, key, default and other traits.
SHOW FULL COLUMNS FROM {table};
