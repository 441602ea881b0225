-- The newest time among the rows that matter.
SELECT {text} FROM {rows} WHERE fault = 0;
