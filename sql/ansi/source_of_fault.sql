-- Which of several sources has a bad row.
SELECT MIN(part) FROM {change_set} cs WHERE fault = {fault};
