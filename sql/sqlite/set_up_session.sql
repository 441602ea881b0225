-- A cache of 16 MiB. Work tables spill to a file past that.
PRAGMA cache_size = -16384;
PRAGMA temp.cache_size = -8192;
