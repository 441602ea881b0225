-- Follows the target, whose column has changed its type.
ALTER TABLE {table} ALTER COLUMN {name} {type};
