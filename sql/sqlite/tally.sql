-- What the change set holds. SQLite groups by sorting, and sorts one number faster than six.
-- All but `fault` are enums, which must stay under 16.
SELECT scd_row_type, origin, touch, opens, remember, fault, COUNT(*), MIN(n), MAX(n)
FROM {change_set} cs
GROUP BY ((((fault * 16 + scd_row_type) * 16 + origin) * 16 + touch) * 16 + opens) * 16 + remember;
