-- Lists the versions to insert, to count their surrogate keys up. AUTOINCREMENT may leave gaps.
INSERT INTO {numbers} (n, listed) SELECT ROW_NUMBER() OVER (ORDER BY n), n FROM {change_set} cs WHERE opens <> {opens_none};
