# Dates far ahead, tables with other conventions, empty extracts, too many rejects, and jobs that share a target.

a_row_past_max_future_is_bad:
  like: dated
  job: {max_future: 2d}
  steps:
    - {put: [1 oak mar03], at: mar01, counts: {new: 1}}
    - {put: [1 elm mar04], at: mar01, exit: 3, says: [max_future, id=1]}
    - {at: mar02, counts: {changed: 1}}

a_snapshot_far_ahead_needs_force:
  like: dated_by_snapshot
  steps:
    - {put: [1 oak mar01]}
    - {put: [1 elm mar02, 1 ash 2204-03-03], exit: 3, says: [2204-03-03, --force]}
    - {put: [1 elm mar09], job: {max_future: 1d}, at: mar07, exit: 3, says: max_future}
    - {do: run j --force, at: mar07, counts: {changed: 1}}

a_skipped_date_that_was_never_loaded_is_named:
  like: dated_by_snapshot
  steps:
    - {put: [1 oak mar01, 1 elm mar03, 1 ash mar05], once: true}
    - {never_says: skipped}
    - {add: [1 fir mar02], says: skipped the snapshot of 2024-03-02}
    - {do: undo j}
    - {put: [1 fir mar02, 1 fir mar04], says: "snapshot of 2024-03-02, which", counts: {changed: 1}}

max_rejects_counts_only_new_ones:
  like: dated
  job: {on_bad_row: reject, max_rejects: 2}
  steps:
    - {put: [1 oak ~, 2 oak ~, 3 oak ~, 4 oak mar01], do: plan j, exit: 3, says: max_rejects}
    - {exit: 3, says: [max_rejects, 3 of 4]}
    - {do: run j --force, counts: {rejected: 3, new: 1}}
    - {add: [5 oak ~, 6 oak ~], counts: {rejected: 5}}
    - {add: [7 oak ~, 8 oak ~], job: {max_rejects: 20%}, exit: 3}

rejects_that_differ_in_the_last_digit_stay_apart:
  like: dated
  tables: {stg: "id int, share double precision, ts $time"}
  job: {on_bad_row: reject}
  steps:
    - {sql: ["INSERT INTO stg VALUES (1, 0.3e0, NULL)", "INSERT INTO stg VALUES (1, 0.30000000000000004e0, NULL)"]}
    - {do: rejects j, says: "0.30000000000000004", ask: {SELECT COUNT(*) FROM scdd_rejects: [2]}}

a_rejected_text_that_is_no_utf8_keeps_its_bytes:
  like: dated
  job: {on_bad_row: reject}
  only: {sqlite: it stores any bytes as text}
  steps:
    - {sql: "INSERT INTO stg VALUES (1, CAST(X'61ff' AS TEXT), NULL), (1, CAST(X'61fe' AS TEXT), NULL), (1, CAST(X'610062' AS TEXT), NULL)"}
    - {do: rejects j, says: [61ff, 61fe, "610062"]}

a_deleted_flag_with_other_values_is_named:
  like: existing_feed
  tables: {dim: "scd_id $identity, id int, name varchar(20), valid_from $time, valid_to $time, is_current int, gone varchar(5)"}
  job: {target: {deleted_flag: {column: gone, deleted: Y, live: N}}}
  steps:
    - put: {stg: [1 oak mar01 U], "dim (id, name, valid_from, valid_to, is_current, gone)": [1 oak jan01 feb01 0 N, 1 oak feb01 ~ 0 Yes]}
      exit: 2
      says: [gone, '"Yes"']
      plain: true
    - {do: verify j --repair, counts: {corrected: 1}}
    - {exit: 2, says: gone}
    - {job: {target: {deleted_flag: {deleted: "Yes"}}}, counts: {new: 1}}

history_is_taken_over_until_scdd_has_written:
  like: existing_feed
  steps:
    - {put: []}
    - {put: {"dim (id, name, valid_from, valid_to, is_current)": [1 oak jan01 ~ 1]}}
    - put: {stg: [2 fir feb15 U], "dim (id, name, valid_from, valid_to, is_current)": [2 oak feb01 mar01 0, 2 elm mar01 ~ 1]}
      exit: 3
      says: took over

the_newest_start_is_found_by_its_time_and_not_by_its_text:
  like: existing_feed
  only: {sqlite: only there is a time a text}
  steps:
    - sql: >-
        INSERT INTO dim (id, name, valid_from, is_current) VALUES (1, 'oak', '2024-03-09T23:00:00-05:00', 1),
        (2, 'oak', '2024-01-01', 1), (3, 'oak', '2024-03-10 01:00:00', 1)
      put: [1 fir feb15 U]
      exit: 3
      says: took over
    # Now the last version is the newest, and then the oldest.
    - {sql: DELETE FROM dim WHERE id = 1, put: [3 fir feb15 U], exit: 3, says: took over}
    - {sql: "INSERT INTO dim (id, name, valid_from, is_current) VALUES (4, 'oak', '2023-01-01', 1)", exit: 3, says: took over}

an_open_end_that_the_job_does_not_know:
  like: existing_feed
  tables: {dim: "scd_id $identity, id int, name varchar(20), valid_from $time, valid_to $time"}
  show: name, valid_to
  steps:
    - {put: {stg: [1 elm mar01 U], "dim (id, name, valid_from, valid_to)": [1 oak jan01 2199-12-31]}, exit: 3, says: [valid_to.open, 2199-12-31]}
    - {add: {"dim (id, name, valid_from, valid_to)": [2 fir jan01 ~]}, exit: 3, says: [valid_to.open, id=1]}
    - {job: {source: {changed_at: null}, ignore: ts}, exit: 3, says: valid_to.open}
    - {job: {target: {valid_to: {open: 2199-12-31}}}, at: mar01, rows: [oak mar01, elm 2199-12-31, fir ~]}

an_empty_source_among_several_needs_force:
  like: sources
  job: {sources: [who, {table: wage, starts_at: since}, {table: post, starts_at: first_day, required: true}], ignore: last_day}
  steps:
    - {put: {who: [1 oak], post: [1 clerk mar01 ~]}}
    - {put: {wage: [1 10 mar01]}}
    - {put: {wage: []}, exit: 3, says: [wage, blank, --force]}
    - {put: {wage: [1 10 mar01], post: []}, exit: 3, says: [post, empty the versions]}
    - {put: {wage: [], post: [1 clerk mar01 ~]}, do: run j --force, rows: [~ clerk mar01 ~ 1]}
    - {put: {wage: [1 20 mar02]}, job: {max_changes: 0}, exit: 3, says: max_changes}

max_changes_of_one_source_stands_under_it:
  like: looking
  job: {max_changes: 5}
  steps:
    - {exit: 2, plain: true, says: move it under `source`}

jobs_that_share_a_target_place_no_late_row:
  like: dated
  tables:
    other: "id int, town varchar(20), ts $time"
    dim: "scd_id $identity, id int, name varchar(20), town varchar(20), valid_from $time, valid_to $time"
  job: {inherit: town}
  other_jobs: {k: {source: {table: other, changed_at: ts}, target: dim, key: id, inherit: name}}
  show: name, town
  steps:
    - {put: [1 oak mar01, 1 elm mar03]}
    - {put: {other: [1 Oslo mar02]}, do: run k, exit: 3, says: [feeds, job j]}
    - {put: {other: [1 Oslo mar04]}, do: run k, rows: [oak ~, elm ~, elm Oslo]}
    - {counts: {unchanged: 2}}
    - {add: [1 ash mar02], exit: 3, says: feeds}
    - {do: undo j, says: scdd resume k, ask: {SELECT job FROM scdd_pauses: [j, k]}}
    - {do: run --skip-paused, once: true, says: left out, rows: [oak ~, elm ~]}
    - {do: run k, says: is paused, rows: [oak ~, elm ~, elm Oslo]}

a_refusal_comes_before_a_column_is_added:
  like: undated
  job: {target: {new_columns: add}}
  steps:
    - {put: [1 oak], at: mar01}
    - {sql: [DROP TABLE stg, "CREATE TABLE stg (id int, label varchar(20))"], put: [1 oak], exit: 2, says: name, as_after: 1}
