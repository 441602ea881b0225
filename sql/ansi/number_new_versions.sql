-- Lists the versions to insert, to count their surrogate keys up.
INSERT INTO {numbers} (listed) SELECT n FROM {change_set} cs WHERE opens <> {opens_none} ORDER BY n;
