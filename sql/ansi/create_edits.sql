-- Holds the timeline's answers. daemon/model/change.h explains the small numbers.
{create_work} {table} (n {given_number}, base {bigint_type}, compared_with {bigint_type}, scd_row_type SMALLINT,
    fault SMALLINT, touch SMALLINT, opens SMALLINT, remember SMALLINT, is_delete SMALLINT, ending SMALLINT,
    version_no {bigint_type}, starts {work_time}, ends {work_time}, happened {work_time}) {work_options};
