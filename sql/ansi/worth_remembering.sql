-- 2 for the row at whose time a version stored with `first` really starts; 1 for one that no version shows.
CASE WHEN w.fault <> 0 OR w.is_known = 1 THEN 0 WHEN w.scd_row_type = 1 AND {anchors} THEN 2 WHEN {remembers} THEN 1 ELSE 0 END;
