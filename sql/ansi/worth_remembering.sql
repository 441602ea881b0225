-- A row is remembered if no version shows it. An anchor tells when a version stored with `first` really starts.
CASE WHEN w.fault <> 0 OR w.is_known = 1 THEN {remember_none}
     WHEN w.scd_row_type = {row_new} AND {anchors} THEN {remember_anchor}
     WHEN {remembers} THEN {remember_row}
     ELSE {remember_none} END;
