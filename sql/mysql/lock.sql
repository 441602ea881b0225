-- Takes the target's lock if it is free. It lasts as long as the session.
SELECT GET_LOCK('scdd_{lock_number}', 0);
