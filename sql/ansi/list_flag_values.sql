-- The values of a flag that are neither of its two.
SELECT {top} {shown} FROM {target} d WHERE NOT ({known}) GROUP BY {flag} ORDER BY {flag} {limit};
