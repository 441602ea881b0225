-- Whether a table has a row of some kind.
SELECT {top} 1 FROM {table} d WHERE {condition} {limit};
