SELECT w.source_row FROM {rows} w JOIN {keys} k ON {w_is_k};
