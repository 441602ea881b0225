-- No rows: the driver tells the columns of the result.
SELECT * FROM {from} WHERE 1 = 0;
