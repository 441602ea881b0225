-- Follows the target, whose column has changed its type.
ALTER TABLE {table} MODIFY {name} {type}{reindex};
