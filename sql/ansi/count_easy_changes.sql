-- The changed keys that did not go through the timeline.
SELECT COUNT(*) FROM {changes}
WHERE (scd_row_type = {row_overwritten} OR (scd_row_type = {row_changed} AND touch = {touch_close})) AND n <= {last};
