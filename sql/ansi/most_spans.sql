-- The length of the longest history among the keys whose facts are looked at.
SELECT MAX(w.spans) FROM (SELECT COUNT(*) AS spans FROM {spans} w GROUP BY {key}) w;
