-- Deletes every row of staging, which are those that the run read.
DELETE FROM {table};
