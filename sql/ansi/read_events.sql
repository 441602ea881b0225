-- A page for the timeline. Each column costs a call to the driver, so the small numbers share one.
-- The values serve only to sort the rows into classes of equal ones.
SELECT e.n, e.key_no,
    e.origin + 4 * COALESCE(e.flagged, 0) + 16 * COALESCE(e.is_open, 0) + 32 * e.is_delete
        + CASE WHEN e.remember = {remember_anchor} THEN 64 ELSE 0 END + 128 * COALESCE(e.part, 0) + 32768 * e.fault,
    e.version_no, {event_times}{event_values}
FROM {events} e
WHERE e.n BETWEEN {first} AND {last}
ORDER BY e.n;
