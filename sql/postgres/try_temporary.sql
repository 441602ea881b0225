CREATE TEMPORARY TABLE scdd_trial (n integer);
DROP TABLE scdd_trial;
