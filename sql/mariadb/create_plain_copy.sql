-- Holds a copy of the source that converts nothing. With no index and no log, it fills in under half the time.
-- A server may allow only one engine.
IF @@enforce_storage_engine IS NULL
THEN {create_work} {table} (source_row {bigint_type}, fault SMALLINT, is_delete SMALLINT, happened {work_time},
    snapshot_at {work_time}{definitions}) ENGINE=Aria; ELSE {usual}; END IF;
