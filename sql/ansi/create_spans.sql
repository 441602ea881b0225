-- Keys whose facts are looked at, and their versions.
{create_work} {table} (n {numbering}, changed SMALLINT, infers SMALLINT, takes_facts SMALLINT, doomed SMALLINT,
    is_first SMALLINT, surrogate {key_type}, starts {work_time}, ends {work_time},
    next_start {work_time}{definitions}) {work_options};
