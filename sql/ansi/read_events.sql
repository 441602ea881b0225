-- A page for the timeline. The values serve only to sort the rows into classes of equal ones.
SELECT e.n, e.key_no, e.origin, e.fault, e.part, {event_times},
    e.is_open, e.is_delete, e.remember, e.flagged, e.version_no{event_values}
FROM {events} e
WHERE e.n BETWEEN {first} AND {last}
ORDER BY e.n;
