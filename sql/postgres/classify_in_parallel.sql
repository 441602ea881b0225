-- Joins the source to the current versions, and keeps the rows that matter with their scd_row_type:
-- 0 unchanged, 1 new, 2 changed, 3 deleted, 7 for the timeline to decide.
-- CREATE TABLE AS can use several processes, and INSERT cannot.
DROP TABLE IF EXISTS pg_temp.scdd_found;
CREATE TEMPORARY TABLE scdd_found AS {classified};
