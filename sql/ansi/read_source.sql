-- The source's rows, for scdd itself to read.
SELECT {values} FROM {relation} r WHERE {filter};
