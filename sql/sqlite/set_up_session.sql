-- Small caches, since SQLite runs inside scdd. Each of a statement's sorts may take as much as the first, and work
-- tables spill to a file past the second. The system's own cache makes up for both.
PRAGMA cache_size = -1024;
PRAGMA temp.cache_size = -2048;
