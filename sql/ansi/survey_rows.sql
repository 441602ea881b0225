-- A table's first keys with their rows in order, from which `scdd init` reads its conventions.
SELECT {top} {values} FROM {table} d WHERE {condition} ORDER BY {order} {limit};
