-- An empty table whose columns have the types of a query's.
SELECT TOP (0) * INTO #scdd_shape FROM {from};
