-- Small caches, since SQLite runs inside scdd. Work tables spill to a file past them.
PRAGMA cache_size = -10240;
PRAGMA temp.cache_size = -2048;
