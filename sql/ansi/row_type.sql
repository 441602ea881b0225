-- The scd_row_type of a row whose key has a current version. 7 leaves it to the timeline.
CASE WHEN {usual} THEN
        CASE WHEN {unchanged} THEN 0
            WHEN {later} THEN CASE WHEN s.is_delete = 1 THEN {deleted} WHEN {changed} THEN 2 ELSE 7 END
            ELSE 7 END
        ELSE 7 END;
