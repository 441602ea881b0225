-- The table has told its types.
DROP TABLE #scdd_shape;
