# Looking before a run, and putting things right after one.

plan_counts_what_a_run_would_do:
  like: snapshot
  only: {update_insert: "it does not depend on `apply`"}
  steps:
    - {put: [1 oak, 2 elm, 3 ash], do: plan j, counts: {job: j, status: ok, read: 3, new: 3}}
    - {sql: [CREATE TABLE dim (proof_that_there_was_none int), DROP TABLE dim], at: mar01}
    - {put: [1 oak, 2 fir, 4 yew], do: plan j, counts: {read: 3, unchanged: 1, changed: 1, new: 1, deleted: 1}}
    - do: plan j --rows
      lines:
        - {scd_row_type: 2, indicator: C, key: {id: 2}, changes: {name: [elm, fir]}}
        - {scd_row_type: 1, indicator: N, key: {id: 4}, changes: {name: [~, yew]}}
        - {scd_row_type: 3, indicator: D, key: {id: 3}}
    - {do: plan j, at: feb01, exit: 3, says: [feb01, mar01]}
    - {put: [], do: plan j, exit: 3, counts: {status: refused}, says: empty}
    - {do: log j, lines: [{status: ok}, {status: ok}]}

plan_gives_each_row_its_letter:
  like: looking
  tables: {stg: "id int, name varchar(20), cost decimal(8,2), ts $time"}
  job: {source: {changed_at: ts}, overwrite: cost}
  steps:
    - {put: [1 oak 1.5 mar11, 2 oak 1.5 mar11, 3 oak 1.5 mar11, 4 oak 1.5 mar11]}
    - put: [1 oak 2.25 mar21, 2 elm 1.5 mar11, 3 elm 1.5 mar01, 4 oak 1.5 mar21]
      do: plan j --rows
      lines:
        - {scd_row_type: 4, indicator: O, key: {id: 1}, changes: {cost: [1.5, 2.25]}}
        - {scd_row_type: 5, indicator: R, key: {id: 2}, changes: {name: [oak, elm]}}
        - {scd_row_type: 6, indicator: L, key: {id: 3}}
    - {counts: {overwritten: 1, corrected: 1, late: 1, unchanged: 1}}

plan_chains_a_keys_rows_in_sql_unless_it_lists_them:
  like: dated
  only: {update_insert: "it does not depend on `apply`"}
  except: {virtuoso: it has no window functions}
  steps:
    - {put: [1 oak mar01]}
    - put: [1 elm mar05, 1 ash mar11]
      do: plan j --verbose
      counts: {changed: 2}
      never_says: read_events
    - {do: plan j --rows, lines: [{changes: {name: [oak, elm]}}, {changes: {name: [elm, ash]}}]}
    - {do: sql j --explain, plain: true, never_says: fetch_versions}

plan_overwrites_in_sql_unless_it_lists_the_rows:
  like: dated
  tables: {stg: "id int, name varchar(20), phone varchar(9), ts $time"}
  job: {overwrite: phone}
  only: {update_insert: "it does not depend on `apply`"}
  except: {virtuoso: it has no window functions}
  steps:
    - {put: [1 oak p1 mar01, 1 elm p1 mar05]}
    - {put: [1 elm p2 mar11], do: plan j --verbose, counts: {overwritten: 1}, says: overwrite_changes}
    - {do: plan j --rows, lines: [{changes: {phone: [p1, p2]}}]}
    - {do: sql j --explain, plain: true, says: rewrite_versions}

plan_leaves_nothing_behind:
  like: looking
  tables: {stg: "id int, name varchar(20), ts $time"}
  job: {source: {changed_at: ts, watermark: ts, after_load: delete}, on_bad_row: reject, target: {new_columns: add}}
  steps:
    - {put: [1 oak mar01]}
    - sql: ALTER TABLE stg ADD height int
      put: [1 oak mar21 ~, ~ orphan mar21 ~]
      do: plan j
      counts: {rejected: 1}
      ask: {SELECT count(*) FROM stg: [2]}
    - {do: rejects j, lines: []}
    - {put: [1 elm mar11 ~], counts: {changed: 1}, rows: [1 oak mar01 mar11 0, 1 elm mar11 ~ 1]}

check_and_sql_make_no_table:
  like: looking
  steps:
    - {do: check}
    - {do: sql j, plain: true, says: [INSERT INTO, stg]}
    - {do: sql j --setup, plain: true, says: [CREATE TABLE, dim, scdd_]}
    - {do: log j, lines: []}
    - {sql: CREATE TABLE dim (proof_that_there_was_none int), do: check j, exit: 2}

log_lists_every_kind_of_run_newest_first:
  like: looking
  steps:
    - {put: [1 oak], at: mar01, once: true, counts: {run: 1}}
    - {put: [1 elm, 2 elm], at: mar02, once: true, counts: {run: 2}}
    - {put: [~ ash], exit: 3, counts: {run: 3}}
    - do: log
      counts: {run: 3}
      says: "NULL"
      lines:
        - {job: j, run: 3, status: refused}
        - {job: j, run: 2, status: ok, error: ~, read: 2, new: 1, changed: 1, unchanged: 0, deleted: 0, rejected: 0}
        - {job: j, run: 1, status: ok, new: 1}
    - {do: undo j}
    - {do: log j, says: undone}

show_prints_a_keys_versions_or_the_dimension_at_a_time:
  like: tombstones
  job: {target: {valid_to: {open: 2099-12-31, inclusive: true}, precision: day}}
  only: {update_insert: "it does not depend on `apply`"}
  steps:
    - {put: [1 oak mar01 U, 1 elm mar11 U, 2 ash mar05 U, 2 ~ mar15 D, 3 fir mar21 U]}
    - {do: show j 1, lines: [{id: 1, name: oak}, {id: 1, name: elm}]}
    - {do: show j, at: mar10T23:00:00, lines: [{id: 1, name: oak}, {id: 2, name: ash}]}
    - {do: show j, at: mar11, lines: [{name: elm}, {name: ash}]}
    - {do: show j, at: mar15, lines: [{name: elm}]}
    - {do: show j 1, at: mar02, lines: [{name: oak}]}
    - {do: show j 1, plain: true, says: [oak, elm, mar11], never_says: [ash, "\e["]}
    - {do: show j --csv, at: mar25, plain: true, says: [",elm,", ",fir,", ",name,"]}

show_takes_a_key_of_several_parts_as_text:
  like: looking
  tables: {stg: "shop varchar(20), id int, name varchar(20)"}
  job: {key: [shop, id]}
  steps:
    - {put: ["\"o'hare\" 1 'oak, \"old\"'", other 1 elm], at: mar01}
    - {do: "show j \"o'hare\" 1", lines: [{name: 'oak, "old"'}]}
    - {do: "show j \"x' OR 'a'='a\" 1", lines: []}
    - {do: show j --csv, at: mar02, plain: true, says: '"oak, ""old"""'}

verify_names_each_kind_of_fault:
  like: looking
  tables: {dim: "scd_id int, id int, name varchar(20), valid_from date, valid_to date, is_current int"}
  steps:
    - put: {dim: [1 1 a jan01 jan05 0, 2 1 b jan09 jan09 0, 3 1 c jan09 ~ 1, 4 2 a jan01 jan02 0, 0 ~ unknown ~ ~ ~]}
      do: verify j
    - {put: {dim: [1 4242 a jan01 jan09 0, 2 4242 b jan05 ~ 1]}, do: verify j, exit: 3, says: ["4242", overlap]}
    - {put: {dim: [1 4242 a jan01 ~ 1, 2 4242 b jan05 ~ 1]}, do: verify, exit: 3, says: ["4242", current]}
    - {put: {dim: [1 4242 a jan01 jan05 1]}, do: verify j, exit: 3, says: ["4242", flag]}
    - {put: {dim: [1 4242 a jan01 ~ 0]}, do: verify j, exit: 3, says: ["4242", flag]}
    - {put: {dim: [1 4242 a jan01 ~ ~]}, do: verify j, exit: 3, says: "4242"}
    - {put: {dim: [1 4242 a jan09 jan05 0]}, do: verify j, exit: 3, says: "4242"}
    - {put: {dim: [7 4242 a jan01 ~ 1, 7 9191 b jan01 ~ 1]}, do: verify j, exit: 3, says: ["4242", surrogate]}
    - {do: verify j --repair, exit: 3}

verify_reads_inclusive_ends:
  like: looking
  tables: {dim: "scd_id int, id int, name varchar(20), valid_from date, valid_to date"}
  job: {target: {valid_to: {inclusive: true, open: 2099-12-31}}}
  steps:
    - {put: {dim: [1 1 a jan01 jan04, 2 1 b jan05 jan04, 3 1 c jan05 2099-12-31]}, do: verify j}
    - {put: {dim: [1 4242 a jan01 jan05, 2 4242 b jan05 2099-12-31]}, do: verify j, exit: 3, says: "4242"}
    - {do: verify j --repair, show: "name, valid_to", rows: [a jan04, b 2099-12-31]}

repair_ends_versions_in_time_and_sets_the_flags:
  like: existing
  then_undo: true
  steps:
    - put:
        dim (id, name, valid_from, valid_to, is_current):
          [1 a jan01 ~ 1, 1 b jan05 jan20 1, 1 c jan09 ~ 0, 2 a jan01 jan02 0, 2 b jan09 ~ 1, 3 a jan01 jan02 1]
      do: verify j --repair
      rows: [1 a jan01 jan05 0, 1 b jan05 jan09 0, 1 c jan09 ~ 1, 2 a jan01 jan02 0, 2 b jan09 ~ 1, 3 a jan01 jan02 0]
    - {do: verify j}
    - {put: [1 d], at: mar01, counts: {changed: 1}}

undo_steps_back_over_runs_that_changed_nothing:
  like: snapshot
  steps:
    - {put: [1 oak, 2 elm], at: mar01}
    - {put: [1 ash, 3 fir], at: mar02}
    - {put: [1 yew, 3 fir], at: mar03}
    - {put: [], at: mar04, exit: 3}
    - {do: undo j, as_after: 2}
    - {do: undo j, as_after: 1}
    - {put: [1 oak, 2 ash], at: mar02, rows: [1 oak mar01 ~ 1, 2 elm mar01 mar02 0, 2 ash mar02 ~ 1]}
    - {do: undo j, as_after: 1}

undo_forgets_remembered_rows_and_sets_the_watermark_back:
  like: dated
  job: {source: {watermark: ts}}
  steps:
    - {put: [1 oak mar01]}
    - {put: [1 oak mar21, 2 elm mar21]}
    - {put: [1 oak mar25], counts: {unchanged: 1}}
    - {do: undo j, as_after: 1}
    - {put: [1 ash mar11], counts: {changed: 1}, rows: [1 oak mar01 mar11 0, 1 ash mar11 ~ 1]}

undo_brings_back_remembered_rows_that_the_run_used_up:
  like: dated
  steps:
    - {put: [1 oak mar01, 1 oak mar21]}
    - {put: [1 elm mar11]}
    - {do: undo j, as_after: 1}
    - {put: [1 ash mar15], rows: [1 oak mar01 mar15 0, 1 ash mar15 mar21 0, 1 oak mar21 ~ 1]}

undo_is_refused_if_somebody_changed_its_rows:
  like: undated
  steps:
    - {put: [1 oak, 2 oak], at: mar01}
    - {put: [1 elm], at: mar02}
    - {sql: UPDATE dim SET name = 'ELM' WHERE name = 'elm', do: undo j, exit: 3}
    - {do: undo j --force, exit: 3}
    - sql: [UPDATE dim SET name = 'elm' WHERE id = 1 AND valid_to IS NULL, UPDATE dim SET name = 'mine' WHERE id = 2]
      do: undo j
      rows: [1 oak mar01 ~ 1, 2 mine mar01 ~ 1]

undo_notices_a_change_to_digested_rows:
  like: undated
  steps:
    - {put: [1 oak, 2 ~, 3 elm], at: mar01, env: {SCDD_STRATEGY: bulk}}
    - {sql: UPDATE dim SET name = 'NULL' WHERE id = 2, do: undo j, exit: 3, says: differ in name}
    - sql: [UPDATE dim SET name = 'elm' WHERE id = 2, UPDATE dim SET name = NULL WHERE id = 3]
      do: undo j
      exit: 3
      says: differ in name
    - sql: [UPDATE dim SET name = NULL WHERE id = 2, UPDATE dim SET name = 'elm' WHERE id = 3]
      do: undo j
      rows: []
  only: {sqlite postgres mariadb mysql: the others have no digests}

a_digest_reaches_past_a_zero_in_a_text:
  like: undated
  only: {sqlite: its driver ends a text there}
  steps:
    - {sql: "INSERT INTO stg VALUES (1, 'a' || char(0) || 'b'), (2, 'oak')", at: mar01, env: {SCDD_STRATEGY: bulk}}
    - {sql: "UPDATE dim SET name = 'a' || char(0) || 'c' WHERE id = 1", do: undo j, exit: 3, says: differ in name}
    - {sql: "UPDATE dim SET name = 'a' || char(0) || 'b' WHERE id = 1", do: undo j, rows: []}

a_digest_keeps_values_and_their_types_apart:
  like: undated
  only: {sqlite: scdd digests its values there}
  steps:
    - {sql: "INSERT INTO stg VALUES (1, 'a,b'), (2, 'c'), (3, NULL), (4, X'61')", at: mar01, env: {SCDD_STRATEGY: bulk}}
    - sql: ["UPDATE dim SET name = 'a' WHERE id = 1", "UPDATE dim SET name = 'b,c' WHERE id = 2"]
      do: undo j
      exit: 3
      says: differ in name
    - sql: ["UPDATE dim SET name = CASE id WHEN 1 THEN 'a,b' WHEN 2 THEN 'c' ELSE char(30) END WHERE id < 4"]
      do: undo j
      exit: 3
      says: differ in name
    - sql: ["UPDATE dim SET name = CASE id WHEN 4 THEN 'a' END WHERE id > 2"]
      do: undo j
      exit: 3
      says: differ in name
    - {sql: "UPDATE dim SET name = X'61' WHERE id = 4", do: undo j, rows: []}

undo_is_refused_if_somebody_removed_its_rows:
  like: undated
  tables: {stg2: "id int, name varchar(20)"}
  other_jobs: {k: {source: stg2, target: dim, key: id}}
  steps:
    - {put: [1 oak], at: mar01}
    - {put: {stg2: [1 elm]}, do: run k, at: mar02}
    - {sql: DELETE FROM dim WHERE name = 'elm', do: undo k, exit: 3}

undo_of_a_run_that_emptied_staging_needs_force:
  like: undated
  job: {source: {after_load: delete}}
  steps:
    - {put: [1 oak], at: mar01}
    - {put: [1 elm], at: mar02}
    - {do: undo j, exit: 3, says: --force}
    - {do: undo j --force, as_after: 1}

old_records_and_rejects_go_by_themselves:
  like: looking
  job: {retention: 1ms, on_bad_row: reject}
  steps:
    - {put: [1 oak, ~ orphan], at: mar01, once: true}
    - {put: [1 oak], at: mar02, once: true}
    - {at: mar03, once: true}
    - {do: rejects j, lines: []}
    - {do: log j, never_says: '"new":1'}

a_paused_job_still_runs_on_demand:
  like: looking
  steps:
    - {do: pause j}
    - {put: [1 oak], at: mar01, counts: {new: 1}}
    - {do: resume j}

log_and_undo_keep_to_the_newest_run:
  like: looking
  steps:
    - {put: [1 oak], at: mar01, once: true}
    - {put: [1 elm], at: mar02, once: true}
    - {do: log j --limit 1, lines: [{run: 2}]}
    - {do: undo j, counts: {run: 2, status: undone, changed: 1}}
