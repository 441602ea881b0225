-- Small caches, since SQLite runs inside scdd. Each sort may take as much as the first, and work tables spill to a
-- file past the second.
PRAGMA cache_size = -4096;
PRAGMA temp.cache_size = -2048;
