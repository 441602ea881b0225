-- The scd_row_type of a row whose key has a current version. What is undecided goes to the timeline.
CASE WHEN {usual} THEN
         CASE WHEN {unchanged} THEN {row_unchanged}
              WHEN {later} THEN CASE WHEN s.is_delete = 1 THEN {deleted}
                                     WHEN {changed} THEN {row_changed}
                                     WHEN {overwritten} THEN {row_overwritten}
                                     WHEN {throughout} THEN {row_changed_throughout}
                                     ELSE {row_undecided} END
              ELSE {row_undecided} END
     ELSE {row_undecided} END;
