-- Small caches, since SQLite runs inside scdd. Each of a statement's sorts may take as much as the first, and work
-- tables spill to a file past the second. The system's own cache makes up for both.
-- Large pages make that file cheaper to read. The size 0 then changes nothing, but keeps a later VACUUM from giving
-- such pages to the database itself.
PRAGMA cache_size = -1024;
PRAGMA temp.page_size = 16384;
PRAGMA temp.cache_size = -2048;
PRAGMA temp.page_size = 0;
