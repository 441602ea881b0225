-- Joins the source to the current versions, and keeps the rows that matter with their scd_row_type:
-- 0 unchanged, 1 new, 2 changed, 3 deleted, 7 for the timeline to decide.
-- CREATE TABLE AS can use several processes, and INSERT cannot.
-- A hash in small batches is as quick as a large one, and fits a container's 64 MB of shared memory.
DROP TABLE IF EXISTS pg_temp.scdd_found;
SET LOCAL work_mem = '4MB';
CREATE TEMPORARY TABLE scdd_found AS {classified};
SET LOCAL work_mem = '{work_mem}';
