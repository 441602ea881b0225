-- For a message: the first feed with such a bad row.
SELECT MIN(r.part) FROM {change_set} c JOIN {raw} r ON r.n = c.source_row WHERE c.fault = {fault};
