-- Fails if the server has gone.
SET application_name = 'scdd';
