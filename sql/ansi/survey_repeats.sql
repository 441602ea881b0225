-- Whether two rows of a table agree in some columns.
SELECT {top} 1 FROM {table} d WHERE {condition} GROUP BY {grouped} HAVING COUNT(*) > 1 {limit};
