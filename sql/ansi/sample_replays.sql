-- How many of the source's first rows are ones that closed versions show: a staging table that is never cleared.
SELECT COUNT(*) FROM (SELECT {top} * FROM {source} x {limit}) s JOIN {target} v ON {shown};
