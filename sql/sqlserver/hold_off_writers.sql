-- A row that another session wrote between the copy and the refill would be lost.
SELECT TOP (1) 1 FROM {target} WITH (TABLOCKX, HOLDLOCK);
