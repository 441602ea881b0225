-- Takes the database's one write lock at once, which also keeps two runs apart.
BEGIN IMMEDIATE;
