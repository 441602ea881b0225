-- Takes the target's lock if it is free. It lasts as long as the session.
SELECT CAST(pg_try_advisory_lock({lock_number}) AS integer);
