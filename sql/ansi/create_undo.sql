-- The undo journal: versions as they were before a run touched them, and as it inserted or rewrote them.
CREATE TABLE {table} (step {bigint_type} NOT NULL, kind SMALLINT NOT NULL, n {bigint_type} NOT NULL{definitions},
    PRIMARY KEY (step, kind, n)) {table_options};
