-- Rows that no version shows exactly, so that a late row can still find its place among them.
CREATE TABLE {table} (n {serial}, added_step {bigint_type} NOT NULL, dropped_step {bigint_type},
    happened {work_time} NOT NULL, is_delete SMALLINT NOT NULL, is_anchor SMALLINT NOT NULL{definitions}) {table_options};
