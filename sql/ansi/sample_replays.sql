-- How many of the source's first rows are ones that closed versions show: a staging table that is never cleared.
SELECT COUNT(*) FROM {first_of_source} s {then_join} {searched} v ON {shown};
