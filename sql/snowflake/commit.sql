-- Everything the run did becomes visible at once.
COMMIT;
