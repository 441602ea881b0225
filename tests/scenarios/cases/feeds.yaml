# Rules 27 to 30: partial rows, several feeds, sequences, times as numbers and text, retries and backfills.

a_late_value_reaches_later_versions_in_place:
  like: partial
  then_undo: true
  steps:
    - put: [1 oak red mar01 U, 1 elm ~ mar11 U, 1 ash red mar21 U]
    - {put: [1 ~ ~ mar25 U], counts: {unchanged: 1}}
    - put: [1 ~ tan mar05 U]
      counts: {late: 1}
      rows: [oak red mar01 mar05, oak tan mar05 mar11, elm tan mar11 mar21, ash red mar21 ~]

new_partial_rows_take_their_values_from_each_other_and_from_the_current_version:
  like: partial
  then_undo: true
  steps:
    - put: [1 oak red mar01 U]
    - put: [1 ~ tan mar03 U, 1 elm ~ mar05 U, 1 ~ ~ mar07 U, 1 ~ red mar09 U, 1 oak ~ mar11 U]
      counts: {changed: 4, unchanged: 1}
      rows: [oak red mar01 mar03, oak tan mar03 mar05, elm tan mar05 mar09, elm red mar09 mar11, oak red mar11 ~]
    - put: [1 fir ~ mar06 U]
      rows: [oak red mar01 mar03, oak tan mar03 mar05, elm tan mar05 mar06, fir tan mar06 mar09, fir red mar09 mar11,
             oak red mar11 ~]

partial_rows_of_one_time_conflict_only_where_both_speak:
  like: partial
  job: {on_bad_row: reject}
  steps:
    - put: [1 oak ~ mar01 U, 1 ~ red mar01 U, 1 elm ~ mar05 U, 1 ash ~ mar05 U, 1 ~ tan mar05 U]
      counts: {rejected: 2}
      rows: [oak red mar01 mar05, oak tan mar05 ~]
    - {put: [1 fir ~ mar01 U], rows: [fir red mar01 mar05, fir tan mar05 ~]}
    - {put: [1 oak ~ mar01 U], rows: [oak red mar01 mar05, oak tan mar05 ~]}

a_delete_clears_tracked_values_but_not_overwritten_ones:
  like: partial
  job: {overwrite: b}
  steps:
    - put: [1 oak red mar01 U, 1 ~ ~ mar05 D, 1 ~ ~ mar09 U]
      rows: [oak red mar01 mar05, ~ red mar09 ~]

a_fixed_column_waits_for_its_first_value:
  like: partial
  job: {fixed: b}
  steps:
    - put: [1 oak ~ mar01 U, 1 elm ~ mar05 U]
    - {put: [1 ~ red mar07 U], rows: [oak red mar01 mar05, elm red mar05 ~]}
    - {put: [1 ~ tan mar03 U], rows: [oak red mar01 mar05, elm red mar05 ~]}

a_placeholder_is_exact_and_null_stays_a_value:
  like: partial
  job: {source: {changed_at: null, deleted_when: null, unchanged_when: {in: [same], columns: b}}, track: [a, b]}
  steps:
    - {put: [1 oak red ~ ~], at: mar01}
    - {put: [1 same same ~ ~], at: mar02}
    - {put: [1 same SAME ~ ~], at: mar03}
    - put: [1 same ~ ~ ~]
      at: mar04
      rows: [oak red mar01 mar02, same red mar02 mar03, same SAME mar03 mar04, same ~ mar04 ~]

without_dates_the_last_carried_value_is_still_known:
  like: partial
  job: {source: {changed_at: null, deleted_when: null}, track: a, carry: b, ignore: [ts, op]}
  steps:
    - {put: [1 oak red ~ ~], at: mar01}
    - {put: [1 ~ tan ~ ~], at: mar02, counts: {unchanged: 1}}
    - {put: [1 elm ~ ~ ~], at: mar03, rows: [oak red mar01 mar03, elm tan mar03 ~]}

without_dates_a_partial_row_that_says_nothing_new_mends_nothing:
  like: partial
  job: {source: {changed_at: null, deleted_when: null}, track: a, fixed: b, previous: {a_was: a}, ignore: [ts, op]}
  show: a, b, a_was
  steps:
    - {put: [1 oak ~ ~ ~], at: mar01, env: {SCDD_STRATEGY: timeline}}
    - {put: [1 elm ~ ~ ~], at: mar02}
    - {sql: "UPDATE dim SET a_was = 'mine'", at: mar03, counts: {unchanged: 1}, rows: [oak ~ mine, elm ~ mine]}
    - {put: [1 ~ red ~ ~], at: mar04, counts: {overwritten: 1}, rows: [oak red mine, elm red oak]}

without_dates_a_partial_row_may_be_silent_on_what_two_current_versions_differ_in:
  like: partial
  tables: {dim: "scd_id $identity, id int, a varchar(9), b varchar(9), valid_from $time, valid_to $time"}
  job: {source: {changed_at: null, deleted_when: null}, ignore: [ts, op]}
  steps:
    - put:
        "dim (id, a, b, valid_from)": [1 oak red jan01, 1 elm red feb01]
        stg: [1 ~ red ~ ~]
      at: mar01
      counts: {unchanged: 1}
    - {at: mar02, env: {SCDD_STRATEGY: timeline}, counts: {unchanged: 1}, rows: [oak red jan01 ~, elm red feb01 ~]}
    - {put: [1 elm ~ ~ ~], at: mar03, exit: 3, says: [id=1, two current]}
    - {put: [1 ~ tan ~ ~], at: mar03, exit: 3, says: [id=1, two current]}

a_partial_row_takes_the_rest_from_history_that_was_taken_over:
  like: partial
  tables: {dim: "scd_id $identity, id int, a varchar(9), b varchar(9), valid_from $time, valid_to $time"}
  steps:
    - sql: ["INSERT INTO dim (id, a, b, valid_from) VALUES (1, 'oak', 'red', '2024-03-01 00:00:00')"]
      put: [1 elm ~ mar11 U]
    - {put: [1 ~ tan mar05 U], rows: [oak red mar01 mar05, oak tan mar05 mar11, elm tan mar11 ~]}

a_row_that_leaves_a_required_column_empty_waits_for_the_rest:
  like: partial
  tables: {dim: "scd_id $identity, id int, a varchar(9), b varchar(9) NOT NULL, valid_from $time, valid_to $time"}
  steps:
    - {put: [1 oak ~ mar05 U], exit: 3, says: [column b, id=1]}
    - {job: {on_bad_row: reject}, counts: {rejected: 1}, rows: []}
    - {put: [1 ~ red mar01 U], do: run j --retry-rejects, rows: [~ red mar01 mar05, oak red mar05 ~]}
    - {do: rejects j, lines: []}

a_window_keeps_the_last_word_on_each_column:
  like: partial
  job: {late_window: 2d, track: a, carry: b}
  steps:
    - put: [1 oak red mar01 U, 1 ~ tan mar02 U, 1 oak ~ mar03 U, 1 oak ~ mar04 U, 1 oak ~ mar20 U]
      ask: {"SELECT COUNT(*) FROM scdd_memory_dim": ["3"]}
    - {put: [1 elm ~ mar21 U], rows: [oak red mar01 mar21, elm tan mar21 ~]}

an_old_partial_row_that_was_replaced_in_its_tick_is_no_fault:
  like: partial
  job: {late_window: 2d, track: a, carry: b, target: {precision: day}}
  steps:
    - put: [1 oak ~ mar01T08:00:00 U, 1 elm red mar01T09:00:00 U, 1 ~ tan mar10 U, 1 ~ tan mar20 U]
    - {add: [1 fir ~ mar21 U], counts: {unchanged: 4, changed: 1}}
    - {put: [1 ash ~ mar01T08:30:00 U], exit: 3, says: late_window}

a_plan_shows_only_what_a_partial_row_says:
  like: partial
  only: {update_insert: "it does not depend on `apply`"}
  steps:
    - put: [1 oak red mar01 U, 1 fir ~ mar21 U]
    - {put: [1 elm ~ mar11 U], do: plan j --rows, lines: [{indicator: L, changes: {a: [oak, elm]}}]}

one_feed_s_delete_outlasts_the_other_s_rows:
  like: two_feeds
  then_undo: true
  steps:
    - put: {crm: [1 oak mar01 ~, 1 ~ mar05 D], till: [1 gold mar01]}
      rows: [oak gold mar01 mar05]
    - {put: {crm: [], till: [1 tin mar07]}, rows: [oak gold mar01 mar05]}
    - {put: {crm: [1 elm mar09 ~], till: []}, rows: [oak gold mar01 mar05, elm tin mar09 ~]}

each_feed_has_its_own_watermark_and_clears_its_own_table:
  like: two_feeds
  job: {feeds: [{table: crm, changed_at: ts, after_load: delete}, {table: till, changed_at: paid, watermark: paid}], ignore: op}
  steps:
    - {put: {crm: [1 oak mar01 ~], till: [1 gold mar02, 2 tin mar03]}, counts: {read: 3}, left: {crm: []}, once: true}
    - {put: {crm: [1 elm feb01 ~]}, counts: {read: 2}, once: true}
    - {do: undo j --force}
    - {do: undo j --force, rows: []}
    - {counts: {read: 2}}

a_second_feed_joins_a_job_that_has_history:
  like: two_feeds
  tables: {dim: "scd_id $identity, id int, name varchar(9), tier varchar(9), valid_from $time, valid_to $time"}
  job: {feeds: null, source: {table: crm, changed_at: ts, deleted_when: op}}
  steps:
    - put: {crm: [1 oak mar01 ~, 1 elm mar11 ~, 1 elm mar15 ~, 1 ash mar21 ~]}
    - job: {source: null, feeds: [{table: crm, changed_at: ts, deleted_when: op}, {table: till, changed_at: paid}]}
      put: {crm: [], till: [1 gold mar05]}
      rows: [oak ~ mar01 mar05, oak gold mar05 mar11, elm gold mar11 mar21, ash gold mar21 ~]

a_bad_row_names_its_feed_and_is_tried_again_as_one_of_it:
  like: two_feeds
  job: {max_future: 1d}
  steps:
    - {put: {crm: [1 oak mar01 ~], till: [1 gold mar20]}, at: mar01, exit: 3, says: [till, paid]}
    - {job: {on_bad_row: reject}, at: mar01, counts: {rejected: 1}}
    - {put: {till: []}, do: run j --retry-rejects, at: mar21, rows: [oak ~ mar01 mar20, oak gold mar20 ~]}

what_feeds_rule_out_is_refused_with_its_place:
  like: two_feeds
  only: {sqlite: the job file alone decides}
  steps:
    - {job: {feeds: [{table: crm}]}, exit: 2, says: ["scdd.yaml:", changed_at]}
    - {job: {feeds: [{table: crm, changed_at: ts, sequence: op}]}, exit: 2, says: [sequence]}
    - {job: {feeds: null, source: {table: crm, sequence: op, unchanged_when: {in: [null]}}}, exit: 2, says: [sequence, unchanged_when]}
    - {job: {source: {sequence: null, unchanged_when: {columns: id}}}, exit: 2, says: [column id, key]}

an_old_event_that_comes_again_is_stale:
  like: numbered
  job: {source: {changed_at: null}, ignore: ts}
  steps:
    - {put: [1 oak 3 ~ U, 1 elm 5 ~ U], at: mar01}
    - {put: [1 elm 8 ~ U], at: mar02, counts: {unchanged: 1, stale: 0}}
    - {put: [1 ash 7 ~ U], at: mar03, counts: {unchanged: 1, stale: 1}, once: true}
    - {do: log j -n 1, counts: {stale: 1}}
    - {put: [1 ~ 10 ~ D], at: mar04}
    - {put: [1 fir 9 ~ U], at: mar05, rows: [elm mar01 mar04]}
    - {put: [1 fir ~ ~ U], at: mar06, exit: 3, says: [sequence, lsn]}

a_stale_row_counts_once_beside_two_current_versions:
  like: numbered
  tables: {dim: "scd_id $identity, id int, name varchar(20), valid_from $time, valid_to $time, is_current int"}
  steps:
    - put: [1 oak 11 mar01 U, 1 elm 13 mar05 U]
    - {sql: UPDATE dim SET valid_to = NULL, put: [1 ash 12 mar03 U], counts: {read: 1, stale: 1}}
    - {env: {SCDD_STRATEGY: timeline}, counts: {read: 1, stale: 1}}

a_sequence_of_labels_rises_in_the_order_of_its_type:
  like: numbered
  tables: {stg: "id int, name varchar(20), lsn enum('low','mid','high'), ts $time, op char(1)"}
  only: {mariadb mysql: "only their ENUM sorts by place and compares as text"}
  steps:
    - put: [1 oak high mar05 U]
    - {put: [1 elm low mar09 U], exit: 3, says: [lsn, --force]}
    - {env: {SCDD_STRATEGY: timeline}, exit: 3, says: [lsn, --force]}

a_numbering_that_starts_anew_needs_force:
  like: numbered
  steps:
    - put: [1 oak 11 mar01 U, 1 elm 12 mar05 U, 1 ash 13 mar03 U]
      rows: [oak mar01 mar05, ash mar05 ~]
    - {add: [1 fir 1 mar09 U], exit: 3, says: [lsn, --force]}
    - {do: run j --force, counts: {stale: 3, changed: 1}}
    - {add: [1 yew 2 mar11 U], counts: {stale: 4}, rows: [oak mar01 mar05, ash mar05 mar09, fir mar09 mar11, yew mar11 ~]}

check_mentions_sequence_for_a_log_position:
  like: numbered
  only: {update_insert: "it does not depend on `apply`"}
  steps:
    - {job: {source: {sequence: null, order_by: lsn}}, do: check j, says: ["sequence: lsn"]}

check_says_what_makes_an_idle_poll_cheap:
  like: looking
  tables: {stg: "id int, name varchar(20), seen int"}
  job: {schedule: {poll: 1s}}
  steps:
    - {put: [1 oak 1], do: check j, never_says: [each poll]}
    - put: [1 a 1, 2 b 2, 3 c 3, 4 d 4, 5 e 5, 6 f 6, 7 g 7, 8 h 8, 9 i 9, 10 j 10, 11 k 11]
      job: {schedule: {poll: 1ms}}
      do: check j
      says: [each poll reads all 11 rows of stg, watermark, "poll: 1s"]
    - {job: {source: {watermark: seen}}, do: check j, says: [create an index on seen]}
    - {sql: "CREATE INDEX stg_seen ON stg (seen)", do: check j, never_says: [each poll]}

scdds_own_columns_are_not_altered_in_each_run:
  like: two_feeds
  only: {update_insert: "it does not depend on `apply`"}
  job:
    connection: dw
    feeds: [{table: crm, changed_at: ts, order_by: op}, {connection: far, table: till, changed_at: paid, watermark: paid}]
    personal: name
  steps:
    - put: {crm: [1 oak mar01 a], till: [1 gold mar02]}
    - {do: run j --verbose, says: [classify], never_says: [alter_column]}

times_that_count_from_1970:
  like: looking
  tables: {stg: "id int, name varchar(20), ms bigint"}
  job: {source: {changed_at: ms}, on_bad_row: reject}
  show: name, valid_from
  steps:
    - {exit: 2, says: [unit]}
    - job: {source: {changed_at: {column: ms, unit: millisecond}, watermark: {column: ms, overlap: 1d}}}
      put: [1 oak -86400000, 1 elm 1709251200000, 1 ash 1709337600000, 2 fir 999999999999999999]
      counts: {rejected: 1}
      rows: [oak 1969-12-31, elm mar01, ash mar02]
    - {counts: {read: 3}}

counted_and_written_times_go_on_the_job_s_wall_clock:
  like: looking
  except: {virtuoso odbc: plain SQL knows no zones}
  tables: {stg: "id int, name varchar(20), secs varchar(20), iso varchar(40)"}
  job: {source: {changed_at: {column: secs, unit: second}}, track: name, ignore: [secs, iso], timezone: Europe/Oslo}
  show: name, valid_from
  steps:
    - put: [1 oak 1709251200 2024-03-01T00:00:00Z, 2 elm 1719792000.5 2024-07-01T02:30:00.5000009+02:30, 3 ash 1709251200 2024-03-01T01:00:00]
      rows: &local [oak mar01T01:00:00, elm 2024-07-01T02:00:00.5, ash mar01T01:00:00]
    - {sql: [DELETE FROM dim], job: {source: {changed_at: iso, watermark: iso}}, rows: *local}

a_value_that_the_target_s_type_refuses_is_a_bad_row:
  tables:
    stg: "id varchar(20), qty varchar(20), seen varchar(40), ts varchar(40)"
    dim: "scd_id $identity, id int, qty int, seen $time, valid_from $time, valid_to $time"
  job: {source: {table: stg, changed_at: ts}, target: {table: dim}, key: id}
  only: {mariadb mysql postgres: SQLite takes any value}
  show: id, qty, seen, valid_from
  steps:
    - {put: ["707 many ~ '2024-03-01'", "1 5 ~ '2024-03-01'"], exit: 3, says: [id=707, column qty]}
    - {put: ["seven 5 ~ '2024-03-01'"], exit: 3, says: [id=seven, column id]}
    - job: {on_bad_row: reject, source: {watermark: ts}}
      put: ["1 5 2024-03-01T12:00:00-02:00 2024-03-01T10:00:00Z", "2 many ~ 2024-03-01", "3 1000000000000 ~ 2024-03-01",
            "4 7 ~ 2024-02-30", "5 7 2024-02-30 2024-03-01", "6 7 ~ soon"]
      counts: {new: 1, rejected: 5}
      rows: [1 5 mar01T14:00:00 mar01T10:00:00]

a_number_past_a_narrower_column_is_a_bad_row:
  like: looking
  only: {mariadb mysql postgres: SQLite takes any value}
  tables:
    stg: "id bigint, qty bigint, price decimal(12,2)"
    dim: "scd_id $identity, id int, qty smallint, price decimal(5,2), valid_from $time, valid_to $time"
  show: id, qty, price
  steps:
    - {put: [5000000000 1 1], exit: 3, says: [id=5000000000]}
    - job: {on_bad_row: reject}
      put: [1 32767 999.99, 2 32768 1, 3 1 1000, 4 -32769 1]
      counts: {rejected: 3}
      rows: [1 32767 999.99]

a_refused_value_in_one_of_several_sources_is_a_bad_row:
  like: sources
  only: {mariadb mysql postgres: SQLite takes any value}
  tables: {wage: "id int, pay varchar(9), since date", dim: "scd_id $identity, id int, name varchar(20), pay int, valid_from date, valid_to date"}
  job: {sources: [who, {table: wage, starts_at: since}]}
  steps:
    - {put: {who: [1 oak], wage: [1 lots mar01]}, exit: 3, says: [wage, column pay, id=1]}

a_reject_that_is_tried_again_loses_to_its_correction:
  like: feed
  job: {on_bad_row: reject, max_future: 1d, source: {after_load: delete}}
  show: id, name
  steps:
    - {put: [1 oak mar20 U, 2 elm mar20 U, 3 fir ~ U], at: mar01, counts: {rejected: 3}}
    - {put: [1 ash mar20 U], at: mar21}
    - {do: plan j --retry-rejects, at: mar21, counts: {new: 1}}
    - {do: run j --retry-rejects, at: mar21, counts: {read: 3, new: 1, rejected: 1}, rows: [1 ash, 2 elm]}
    - {do: rejects j, lines: [{run: 1}]}
    - {job: {source: {changed_at: null}}, do: run j --retry-rejects, exit: 2, says: [changed_at]}

infinity_is_an_open_end_where_the_engine_has_it:
  like: existing_feed
  only: {postgres: no other engine has it}
  tables: {dim: "scd_id $identity, id int, name varchar(20), valid_from timestamptz, valid_to timestamptz"}
  job: {target: {valid_from: {first: -infinity}, valid_to: {open: infinity, inclusive: true}, precision: second}}
  show: name
  then_undo: true
  steps:
    - put: [1 oak mar11 U]
    - put: [1 elm mar01 U, 1 ash mar21 U]
      ask: {"SELECT name, valid_from = '-infinity', valid_to = 'infinity' FROM dim": [elm 1 0, oak 0 0, ash 0 1]}
    - {do: verify j}

infinity_is_refused_elsewhere:
  like: looking
  except: {postgres odbc: it has it}
  steps:
    - {job: {target: {valid_to: {open: infinity}}}, exit: 2, says: [valid_to.open, 9999-12-31]}

an_older_snapshot_holds_until_the_next:
  like: dated_by_snapshot
  job: {target: {precision: day}}
  show: id, name, valid_from, valid_to
  steps:
    - put: [1 oak mar01, 2 elm mar01, 1 oak mar21, 2 elm mar21]
    - {put: [1 ash mar11, 3 fir mar11], says: [2024-03-11, --backfill]}
    - {job: {source: {max_deletes: 0}}, do: run j --backfill, exit: 3, says: [1 of 2 live keys]}
    - job: {source: {max_deletes: 1}}
      do: run j --backfill
      rows: &filled [1 oak mar01 mar11, 1 ash mar11 mar21, 1 oak mar21 ~, 2 elm mar01 mar11, 2 elm mar21 ~, 3 fir mar11 mar21]
    - {do: undo j, rows: [1 oak mar01 ~, 2 elm mar01 ~]}
    - {do: run j --backfill, rows: *filled}
    - {job: {source: {on_missing: keep}}, do: run j --backfill, exit: 2, says: [on_missing]}

history_that_was_taken_over_is_not_backfilled:
  like: dated_by_snapshot
  tables: {dim: "scd_id $identity, id int, name varchar(20), valid_from date, valid_to date, is_current int"}
  steps:
    - {sql: ["INSERT INTO dim (id, name, valid_from, is_current) VALUES (1, 'oak', '2024-03-11', 1)"], put: [1 oak mar21]}
    - {put: [1 elm mar01], do: run j --backfill, exit: 3, says: [2024-03-01, took over]}
