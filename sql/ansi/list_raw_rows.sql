-- Lists some rows of the source's copy, by a condition on them in the target's types.
INSERT INTO {numbers} (listed) SELECT s.source_row FROM ({source}) s WHERE {condition};
