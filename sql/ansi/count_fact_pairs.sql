-- How many facts a join by key would meet, and how many spans it would try for them all.
SELECT SUM(k.facts), SUM(k.facts * (SELECT COUNT(*) FROM {spans} w WHERE {same_key}))
FROM (SELECT COUNT(*) AS facts, {k_key} FROM {facts} GROUP BY {k_key}) k;
