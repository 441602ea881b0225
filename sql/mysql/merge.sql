-- A change is read twice: its first half proposes the version that it names as it should be, which collides
-- with that version's surrogate key, and its second half proposes the next version.
INSERT INTO {target} ({names})
SELECT {whole}
FROM {change_set} c CROSS JOIN {halves} h LEFT JOIN {target} d ON h.half = 1 AND {d_is_c}
WHERE c.n BETWEEN {first} AND {last}
    AND ((h.half = 1 AND c.touch IN ({touch_close}, {touch_rewrite})) OR (h.half = 2 AND c.opens IN ({opens})))
ORDER BY c.n, h.half
ON DUPLICATE KEY UPDATE {replaced};
