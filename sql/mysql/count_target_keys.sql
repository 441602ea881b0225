-- Fewer than the rows of a first load, if the source gained a repeated key after it was checked.
-- Through an index, each uncommitted row would be looked up in the table.
SELECT COUNT(DISTINCT {d_key}) FROM {target} d {scan_hint} WHERE {d_has_key};
