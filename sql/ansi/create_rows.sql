-- Holds rows in the target's types, and what is to be done with each.
-- origin: 0 staged, 1 missing from a snapshot, 2 remembered, 3 a version.
-- touch, of the version that old_key, old_from and old_to name: 1 close it at tick, 2 rewrite it, 3 remove it.
-- opens: 1 insert a version, 2 one that inherits. remember: 1 the row, 2 as an anchor, 3 forget it.
{create_work} {table} (n {numbering}, scd_row_type SMALLINT, origin SMALLINT, touch SMALLINT, opens SMALLINT,
    remember SMALLINT, fault SMALLINT, is_delete SMALLINT, is_open SMALLINT, flagged SMALLINT, part SMALLINT,
    source_row {bigint_type}, compared_with {bigint_type}, key_no {bigint_type}, version_no {bigint_type},
    happened {work_time}, tick {work_time}, ends {work_time}, snapshot_at {work_time},
    old_key {key_type}, old_from {from_type}, old_to {to_type},
    new_key {key_type}, new_from {from_type}, new_to {to_type}{definitions}) {work_options};
