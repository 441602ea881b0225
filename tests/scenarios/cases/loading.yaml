# The everyday load, and where its rows come from.

the_shortest_job_makes_its_target:
  like: undated
  job: {source: stg, target: dim}
  then_undo: true
  steps:
    - put: [1 oak, 2 elm]
      at: mar01
      counts: {job: j, status: ok, error: ~, read: 2, new: 2, changed: 0, unchanged: 0, rejected: 0}
    - put: [1 oak, 2 ash, 3 fir]
      at: mar05T08:15:30.123456
      counts: {read: 3, unchanged: 1, new: 1, changed: 1, deleted: 0, overwritten: 0, corrected: 0, late: 0}
      show: id, name, is_current
      rows: [1 oak 1, 2 elm 0, 2 ash 1, 3 fir 1]
      ask:
        SELECT count(DISTINCT scd_id) FROM dim: [4]
        SELECT count(*) FROM dim a, dim b WHERE a.id = b.id AND a.valid_to = b.valid_from: [1]

in_changes_mode_an_absent_key_stays_and_an_empty_source_is_fine:
  like: undated
  steps:
    - {at: mar01, counts: {read: 0, status: ok}, rows: []}
    - {put: [1 oak, 2 elm], at: mar02}
    - {put: [2 ash], at: mar03, counts: {changed: 1, deleted: 0}}
    - {put: [], at: mar04, rows: [1 oak mar02 ~ 1, 2 elm mar02 mar03 0, 2 ash mar03 ~ 1]}

without_as_of_every_row_gets_one_reading_of_the_clock:
  like: undated
  job: {batch_rows: 1, target: {row_inserted_at: born}}
  steps:
    - {put: [1 oak, 2 elm], at: 2020-01-01}
    - put: [1 ash, 2 fir, 3 yew]
      ask:
        SELECT count(DISTINCT valid_from), count(*) FROM dim WHERE is_current = '1' AND born = valid_from: [1 3]
        SELECT count(*) FROM dim a, dim b WHERE a.id = b.id AND a.valid_to = b.valid_from AND a.valid_to > a.born: [2]

small_batches_write_the_same:
  like: snapshot
  job: {batch_rows: 2}
  then_undo: true
  steps:
    - {put: [1 a, 2 a, 3 a, 4 a, 5 a, 6 a, 7 a], at: mar01, counts: {new: 7}}
    - put: [1 b, 2 b, 3 b, 4 a, 8 a, 9 a]
      at: mar02
      counts: {changed: 3, unchanged: 1, deleted: 3, new: 2}
      show: id, name, valid_to
      rows: [1 a mar02, 2 a mar02, 3 a mar02, 4 a ~, 5 a mar02, 6 a mar02, 7 a mar02, 1 b ~, 2 b ~, 3 b ~, 8 a ~, 9 a ~]

a_failure_in_a_later_batch_takes_back_the_earlier_ones:
  like: undated
  tables:
    dim: "scd_id $identity, id int, name varchar(20) CHECK (name <> 'taboo'), valid_from $time, valid_to $time, is_current int"
  job: {batch_rows: 1, source: {after_load: delete}}
  steps:
    - {put: [1 oak, 2 oak, 3 oak], at: mar01}
    - put: [1 elm, 2 taboo, 3 elm]
      at: mar02
      exit: 1
      counts: {status: failed}
      ask: {SELECT * FROM stg: [1 elm, 2 taboo, 3 elm]}
    - {do: log j, counts: {status: failed}}
    - {put: [1 elm], at: mar03, counts: {changed: 1}}

where_chooses_and_compute_renames_adds_and_replaces:
  like: undated
  tables: {stg: "code_ int, name varchar(20), wanted int"}
  job:
    source: {where: "wanted = 1 OR wanted = 2", compute: {id: code_, name: lower(name), twice: code_ * 2}}
    ignore: [code_, wanted]
  steps:
    - {put: [1 OAK 1, 2 ELM 0, 3 Ash 2], at: mar01, counts: {read: 2}, show: "id, name, twice", rows: [1 oak 2, 3 ash 6]}
    - {put: [1 Oak 2], at: mar02, counts: {unchanged: 1}}

a_query_may_join_and_end_in_a_semicolon:
  like: undated
  tables: {stg: "id int, kind_id int", kinds: "kind_id int, label varchar(20)"}
  job:
    source:
      table: null
      query: "SELECT s.id, k.label AS name\nFROM stg s JOIN kinds k ON k.kind_id = s.kind_id ;\n"
      where: id < 5
  steps:
    - {put: {stg: [1 10, 2 20, 7 10], kinds: [10 oak]}, at: mar01, rows: [1 oak mar01 ~ 1]}
    - {put: {kinds: [10 elm]}, at: mar02, rows: [1 oak mar01 mar02 0, 1 elm mar02 ~ 1]}

a_users_sql_may_hold_comments_and_marks:
  like: undated
  job:
    source:
      table: null
      query: "SELECT id, name FROM stg WHERE name <> '{{x}};?' -- the last line is a comment"
      where: "name <> 'it''s ${HOME}' -- and so is this"
  steps:
    - {put: [1 oak, "2 {{x}};?", "3 \"it's ${HOME}\""], at: mar01, rows: [1 oak mar01 ~ 1]}

a_view_is_a_source:
  like: undated
  tables: {stg_view: ""}
  job: {source: {table: stg_view}}
  steps:
    - {sql: "CREATE VIEW stg_view AS SELECT id, name FROM stg", put: [1 oak], at: mar01, rows: [1 oak mar01 ~ 1]}

a_source_on_another_connection_loads_as_usual:
  like: tombstones
  job: {connection: dw, source: {connection: far, where: id < 9, compute: {name: lower(name)}, watermark: ts}}
  then_undo: true
  steps:
    - {put: [1 OAK mar01 U, 1 ELM mar05 U, 9 ASH mar01 U], counts: {read: 2}}
    - add: [1 ~ mar09 D]
      counts: {read: 2, deleted: 1}
      rows: [oak mar01 mar05 0 0, elm mar05 mar09 0 0, elm mar09 ~ 1 1]

after_load_deletes_what_was_read_and_only_with_the_load:
  like: dated
  job: {source: {after_load: delete, where: id < 100}}
  steps:
    - put: [1 oak mar01, 2 elm ~]
      exit: 3
      ask: {SELECT id FROM stg: [1, 2]}
    - put: [1 oak mar01, 1 oak mar01, 1 elm mar02, 3 ~ mar01, 100 ash mar01]
      counts: {read: 4}
      rows: [1 oak mar01 mar02 0, 1 elm mar02 ~ 1, 3 ~ mar01 ~ 1]
      ask: {SELECT id FROM stg: [100]}
    - put: [1 elm mar02]
      counts: {unchanged: 1}
      ask: {SELECT id FROM stg: []}

after_load_deletes_repeated_rows_all_at_once:
  like: undated
  job: {source: {after_load: delete}}
  steps:
    - put: [1 oak, 1 oak, 1 oak, 2 ~, 2 ~, 3 elm]
      do: run --verbose
      never_says: delete_staged_twin
      counts: {read: 6, new: 3}
      ask: {SELECT COUNT(*) FROM stg: [0]}

after_load_finds_its_rows_through_compute_and_ignore:
  like: undated
  tables: {stg: "id int, name varchar(20), note varchar(20), ratio real"}
  job: {source: {after_load: delete, where: "note <> 'later'", compute: {name: upper(name)}}, ignore: [note, ratio]}
  steps:
    - put: [1 oak now 0.1, 1 oak later 0.1, 2 elm now ~]
      at: mar01
      rows: [1 OAK mar01 ~ 1, 2 ELM mar01 ~ 1]
      ask: {"SELECT id, note FROM stg": [1 later]}

after_load_empties_staging_without_a_copy:
  like: dated
  only: {postgres sqlite: a snapshot or a lock hides other writers}
  job: {source: {after_load: delete}}
  steps:
    - put: [1 oak mar01, 2 elm ~]
      exit: 3
      ask: {SELECT id FROM stg: [1, 2]}
    - put: [1 oak mar01, 1 oak mar01, 1 elm mar02]
      do: run --verbose
      says: empty_staging
      never_says: copy_raw
      counts: {read: 3}
      rows: [1 oak mar01 mar02 0, 1 elm mar02 ~ 1]
      ask: {SELECT id FROM stg: []}
    - {do: undo j, exit: 3, says: --force}

after_load_spares_what_a_trigger_stages:
  like: dated
  only: {postgres sqlite: the others always note the rows that they read}
  job: {source: {after_load: delete}}
  steps:
    - put: [1 oak mar01]
    - sql:
        # With EXCEPTION, the row is written by a transaction of its own.
        - postgres: "CREATE FUNCTION restage() RETURNS trigger LANGUAGE plpgsql AS
            'BEGIN INSERT INTO stg VALUES (2, new.name, new.valid_from); RETURN NULL; EXCEPTION WHEN OTHERS THEN RAISE; END'"
          sqlite: "CREATE TRIGGER restage AFTER INSERT ON dim WHEN new.id = 1 AND new.name = 'elm' BEGIN
            INSERT INTO stg VALUES (2, new.name, new.valid_from); END"
        - postgres: "CREATE TRIGGER restage AFTER INSERT ON dim FOR EACH ROW WHEN (new.id = 1 AND new.name = 'elm')
            EXECUTE FUNCTION restage()"
          sqlite: SELECT 1
      put: [1 elm mar02]
      once: true
      rows: [1 oak mar01 mar02 0, 1 elm mar02 ~ 1]
      ask: {"SELECT id, name FROM stg": [2 elm]}

after_load_needs_a_table:
  like: looking
  job: {source: {table: null, query: SELECT * FROM stg, after_load: delete}}
  steps:
    - {put: [1 oak], exit: 2, says: after_load, ask: {SELECT id FROM stg: [1]}}

a_watermark_on_numbers_reads_its_overlap_again:
  like: dated
  tables: {stg: "id int, name varchar(20), ts $time, seq int"}
  job: {source: {watermark: {column: seq, overlap: 5}}}
  show: id
  steps:
    - {put: [1 oak mar01 3, 2 elm mar01 40], counts: {read: 2}}
    - {add: [3 ash mar01 35, 4 fir mar01 34], counts: {read: 2, new: 1}, rows: [1, 2, 3]}
    - {do: run j --full, counts: {read: 4, new: 1}, rows: [1, 2, 3, 4]}

a_watermark_on_times_reads_from_its_highest_value:
  like: undated
  tables: {stg: "id int, name varchar(20), landed $time"}
  job: {source: {watermark: {column: landed, overlap: 5m}}}
  show: id
  steps:
    - {put: [1 oak mar01T10:00:00, 2 elm mar01T12:00:00], at: mar02}
    - {add: [3 ash mar01T11:55:00, 4 fir mar01T11:54:59], at: mar03, counts: {read: 2, new: 1}, rows: [1, 2, 3]}
    - {job: {source: {watermark: landed}}, add: [5 yew mar01T12:00:00], at: mar04, counts: {read: 2, new: 1}}

a_watermark_never_sinks_but_by_full:
  like: undated
  tables: {stg: "id int, name varchar(20), seq bigint"}
  job: {source: {watermark: {column: seq, overlap: 10}}}
  show: id
  steps:
    - {put: [1 oak 100], at: mar01}
    - {put: [2 elm 91], at: mar02, counts: {new: 1}}
    - {put: [3 ash 85], at: mar03, counts: {read: 0}}
    - {put: [4 fir 20], do: run j --full, at: mar04, counts: {new: 1}}
    - {put: [5 yew 11], at: mar05, rows: [1, 2, 4, 5]}

a_watermark_keeps_every_digit:
  like: undated
  tables: {stg: "id int, name varchar(20), seq bigint"}
  job: {source: {watermark: seq}}
  steps:
    - {put: [1 oak 9007199254740995], at: mar01}
    - {add: [2 elm 9007199254740995, 3 ash 9007199254740994], at: mar02, counts: {read: 2, new: 1}}

a_refused_run_leaves_the_watermark:
  like: dated
  tables: {stg: "id int, name varchar(20), ts $time, seq int"}
  job: {source: {watermark: seq}}
  show: id
  steps:
    - {put: [1 oak mar01 1]}
    - {add: [2 elm mar01 2, ~ ash mar01 9], exit: 3}
    - {sql: DELETE FROM stg WHERE seq = 9, rows: [1, 2]}

a_source_that_is_not_ready_is_waited_for:
  like: undated
  tables: {signal_: "n int"}
  job: {source: {ready_when: SELECT max(n) FROM signal_}}
  steps:
    - {put: [1 oak], exit: 4, counts: {status: waiting}}
    - {put: {signal_: [0]}, exit: 4}
    - {job: {source: {ready_when: SELECT n FROM signal_ WHERE n > 0;}}, exit: 4}
    - {put: {signal_: [3]}, at: mar01, rows: [1 oak mar01 ~ 1]}

a_dropped_target_starts_afresh:
  like: feed
  job: {source: {watermark: ts}}
  steps:
    - {put: [1 oak mar10 U, 1 oak mar20 U, 1 ~ mar25 D]}
    - {sql: DROP TABLE dim, put: [1 elm mar05 U], rows: [elm mar05 ~ 1]}
    - {do: undo j, rows: []}

an_emptied_target_starts_afresh:
  like: feed
  job: {source: {watermark: ts}}
  steps:
    - {put: [1 oak mar10 U, 1 oak mar20 U, 1 ~ mar25 D]}
    - {sql: DELETE FROM dim, put: [1 elm mar05 U], rows: [elm mar05 ~ 1]}
    - {add: [1 ash mar15 U], rows: [elm mar05 mar15 0, ash mar15 ~ 1]}

remembered_rows_belong_to_the_target_and_watermarks_to_the_job:
  like: dated
  tables: {stg2: "id int, name varchar(20), ts $time"}
  job: {source: {watermark: ts}}
  other_jobs: {k: {source: {table: stg2, changed_at: ts, watermark: ts}, target: dim, key: id}}
  steps:
    - {put: [1 oak mar10, 1 oak mar30]}
    - put: {stg2: [1 elm mar20]}
      do: run k
      rows: [1 oak mar10 mar20 0, 1 elm mar20 mar30 0, 1 oak mar30 ~ 1]

two_targets_keep_their_memories_apart:
  like: dated
  tables: {stg2: "id int, name varchar(20), ts $time", dim2: ""}
  other_jobs: {k: {source: {table: stg2, changed_at: ts}, target: dim2, key: id}}
  steps:
    - {put: {stg: [1 oak mar10], stg2: [1 oak mar10, 1 oak mar30]}, do: run}
    - {put: [1 elm mar20], rows: [1 oak mar10 mar20 0, 1 elm mar20 ~ 1]}
    - {do: undo j, ask: {"SELECT name, valid_from FROM dim2": [oak mar10]}}

a_failed_job_stops_only_those_that_follow_it:
  like: looking
  tables: {stg2: "id int, name varchar(20)", dim2: "", dim3: ""}
  other_jobs:
    follower: {source: stg2, target: dim3, key: id, depends_on: bad}
    bad: {source: stg2, target: dim2, key: name}
    lost: {source: no_such_table, target: dim2, key: id}
  steps:
    - {put: {stg2: [1 oak]}, do: run follower, at: mar01}
    - put: {stg: [1 oak], stg2: [1 ~]}
      do: run bad follower j
      at: mar02
      exit: 3
      rows: [1 oak mar02 ~ 1]
      ask: {SELECT name FROM dim3: [oak]}
    - {do: run, at: mar03, exit: 2}

a_joint_run_loads_what_is_followed_first:
  like: looking
  tables: {stg2: "id int, name varchar(20)", dim2: ""}
  job: {source: {table: null, query: "SELECT id, name FROM dim2 WHERE valid_to IS NULL"}, depends_on: upstream}
  other_jobs: {upstream: {source: stg2, target: dim2, key: id}}
  steps:
    - {put: {stg2: [1 oak]}, do: run, at: mar01, counts: {job: upstream}, rows: [1 oak mar01 ~ 1]}

a_fixed_text_from_another_connection_takes_the_targets_collation:
  like: dated
  only: {mariadb mysql: only there do two exact collations clash}
  tables: {stg: "id int, name varchar(20), born varchar(9) COLLATE utf8mb4_bin, ts $time",
           dim: "scd_id $identity, id int, name varchar(20), born varchar(9) COLLATE utf8mb4_bin, valid_from $time, valid_to $time"}
  job: {connection: dw, source: {connection: far}, fixed: born}
  show: name, born
  steps:
    - {put: [1 oak Oslo mar01]}
    - {put: [1 elm Rome mar02], rows: [oak Oslo, elm Oslo]}
