-- The changed keys that did not go through the timeline. The later rows of a new key change no version that it had.
SELECT COUNT(*)
FROM (SELECT DISTINCT {key} FROM {changes}
      WHERE (scd_row_type = {row_overwritten} OR (scd_row_type = {row_changed} AND old_from IS NOT NULL)) AND n <= {last}) c;
