CREATE TEMPORARY TABLE {place}.scdd_trial (n int PRIMARY KEY);
DROP TEMPORARY TABLE {place}.scdd_trial;
