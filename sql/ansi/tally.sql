-- What the change set holds.
SELECT scd_row_type, origin, touch, opens, remember, fault, COUNT(*), MIN(n), MAX(n)
FROM {change_set} cs
GROUP BY scd_row_type, origin, touch, opens, remember, fault;
