-- The undo journal. Kinds 1 to 3 are versions as they were before a run closed, rewrote or removed them.
-- Kinds 4 and 5 are versions as it inserted them, 5 with inherited values, and 6 as it rewrote them.
CREATE TABLE {table} (step {bigint_type} NOT NULL, kind SMALLINT NOT NULL, n {bigint_type} NOT NULL{definitions},
    PRIMARY KEY (step, kind, n)) {table_options};
