-- Fails if the server has gone.
SELECT 1;
