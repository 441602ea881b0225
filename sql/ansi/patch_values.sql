-- Gives changes one group of values from another row of their key, or NULLs.
SELECT p.change_n, {w_columns} FROM {patches} p LEFT JOIN {events} w ON w.n = p.event_n WHERE p.slot = {slot};
