-- Forgets the rows that are now further behind their key's newest than late_window.
SELECT {key}, MAX(happened) AS newest FROM {change_set} cs WHERE fault = 0 GROUP BY {key};
