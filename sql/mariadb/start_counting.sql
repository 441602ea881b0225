-- Classify counts a large source as it goes, which saves a pass over it.
SET @scdd_read = 0;
