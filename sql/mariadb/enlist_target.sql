-- Spider counts as a reader, and so is left out of the two-phase commit, unless the transaction's first use
-- of it is a write. This one matches no row, in a way that only the shards can tell.
IF EXISTS (SELECT 1 FROM information_schema.tables
    WHERE table_schema = {schema_text} AND table_name = {name} AND engine = 'SPIDER')
THEN DELETE FROM {target} WHERE CONCAT({column}) = CONCAT({column}, 'x'); END IF;
