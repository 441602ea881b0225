-- Holds rows in the target's types, and what is to be done with each. `touch` is done to the version that
-- old_key, old_from and old_to name. daemon/model/change.h explains the small numbers.
{create_work} {table} (n {numbering}, scd_row_type SMALLINT, origin SMALLINT, touch SMALLINT, opens SMALLINT,
    remember SMALLINT, fault SMALLINT, is_delete SMALLINT, is_open SMALLINT, flagged SMALLINT, part SMALLINT,
    source_row {bigint_type}, compared_with {bigint_type}, key_no {bigint_type}, version_no {bigint_type},
    happened {work_time}, tick {work_time}, ends {work_time}, snapshot_at {work_time},
    old_key {key_type}, old_from {from_type}, old_to {to_type},
    new_key {key_type}, new_from {from_type}, new_to {to_type}{definitions}) {work_options};
