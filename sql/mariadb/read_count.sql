-- The rows that classify saw.
SELECT @scdd_read;
