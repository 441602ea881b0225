-- A table that was analysed while an undo had emptied it counts as empty however it has grown, and joins to it take
-- minutes. So it is analysed again, as thoroughly as autovacuum would. Until its first analysis, the memory table seems
-- to hold one row that classify's join could match.
SELECT set_config('scdd.target', {target_text}, false), set_config('scdd.memory', {memory_text}, false);
DO $$ DECLARE stale regclass; memory regclass := to_regclass(current_setting('scdd.memory')); BEGIN
    SET LOCAL default_statistics_target TO DEFAULT; FOR stale IN
    SELECT oid FROM pg_class WHERE oid IN (to_regclass(current_setting('scdd.target')), memory) AND relkind = 'r'
    AND CASE WHEN oid = memory THEN reltuples < GREATEST(relpages, 1) AND pg_relation_size(oid) > 0
             ELSE reltuples BETWEEN 0 AND relpages - 1 AND pg_relation_size(oid) > 100000 END
    LOOP EXECUTE format('ANALYZE (SKIP_LOCKED) %s', stale); END LOOP; END $$;
