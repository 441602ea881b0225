# Several rows a key, late rows, corrections and deletes.

every_change_of_a_batch_gets_its_version:
  like: feed
  then_undo: true
  steps:
    - put: [1 oak mar25 U, 1 elm mar09 U, 1 oak mar01 U, 1 elm mar17 U]
      counts: {read: 4, new: 1, changed: 2, unchanged: 1, late: 0}
      rows: [oak mar01 mar09 0, elm mar09 mar25 0, oak mar25 ~ 1]

a_version_that_starts_in_the_future_is_current:
  like: feed
  steps:
    - {put: [1 oak mar01 U, 1 elm 2090-01-01 U], rows: [oak mar01 2090-01-01 0, elm 2090-01-01 ~ 1]}
    - {do: verify j}

a_late_row_splits_a_version_up_to_a_row_that_changed_nothing:
  like: feed
  then_undo: true
  steps:
    - {put: [1 oak mar01 U]}
    - {put: [1 oak mar21 U], counts: {unchanged: 1}, as_after: 1}
    - put: [1 elm mar11 U]
      counts: {late: 1, changed: 0}
      rows: [oak mar01 mar11 0, elm mar11 mar21 0, oak mar21 ~ 1]

a_late_row_before_all_others:
  like: feed
  steps:
    - {put: [1 oak mar11 U]}
    - {put: [1 elm mar01 U], counts: {late: 1, new: 0}, rows: [elm mar01 mar11 0, oak mar11 ~ 1]}

a_late_row_that_agrees_with_the_next_version_moves_its_start:
  like: feed
  tables: {fact: "sk bigint"}
  then_undo: true
  steps:
    - {put: [1 oak mar21 U]}
    - sql: INSERT INTO fact SELECT scd_id FROM dim
      put: [1 oak mar01 U]
      counts: {late: 1}
      ask: {"SELECT valid_from FROM dim, fact WHERE sk = scd_id": [mar01]}
      rows: [oak mar01 ~ 1]
    - {put: [1 elm mar11 U], rows: [oak mar01 mar11 0, elm mar11 mar21 0, oak mar21 ~ 1]}

a_late_row_that_agrees_with_its_time_is_remembered:
  like: feed
  steps:
    - {put: [1 oak mar01 U, 1 elm mar21 U]}
    - {put: [1 oak mar15 U], counts: {unchanged: 1, late: 0}}
    - {put: [1 ash mar08 U], rows: [oak mar01 mar08 0, ash mar08 mar15 0, oak mar15 mar21 0, elm mar21 ~ 1]}

a_staging_table_that_is_never_cleared_replays_quietly:
  like: feed
  steps:
    - {put: [1 oak mar01 U, 1 oak mar05 U, 1 elm mar09 U, 1 ~ mar13 D, 1 ~ mar14 D]}
    - {add: [1 ash mar17 U], counts: {read: 6, unchanged: 5, new: 1}}
    - add: [1 fir mar03 U]
      counts: {read: 7, unchanged: 6, late: 1}
      rows: [oak mar01 mar03 0, fir mar03 mar05 0, oak mar05 mar09 0, elm mar09 mar13 0, ash mar17 ~ 1]

a_later_run_corrects_a_row_of_the_same_time:
  like: feed
  tables: {fact: "sk bigint"}
  then_undo: true
  steps:
    - {put: [1 oak mar01 U, 1 elm mar11 U]}
    - sql: INSERT INTO fact SELECT scd_id FROM dim
      put: [1 ash mar11 U]
      counts: {corrected: 1, changed: 0}
      ask: {"SELECT name, valid_from FROM dim, fact WHERE sk = scd_id": [oak mar01, ash mar11]}
    - {put: [1 oak mar11 U], counts: {corrected: 1}, rows: [oak mar01 mar11 0, oak mar11 ~ 1]}

a_later_run_replaces_a_remembered_row_of_the_same_time:
  like: feed
  steps:
    - {put: [1 oak mar01 U, 1 oak mar11 U]}
    - {put: [1 elm mar11 U], rows: [oak mar01 mar11 0, elm mar11 ~ 1]}
    - {put: [1 ash mar05 U], rows: [oak mar01 mar05 0, ash mar05 mar11 0, elm mar11 ~ 1]}

a_second_run_in_one_tick_corrects_the_first:
  like: undated
  job: {target: {precision: day, row_inserted_at: born, row_updated_at: touched}}
  show: name, valid_from, valid_to, is_current
  steps:
    - {put: [1 oak], at: mar01}
    - {put: [1 elm], at: mar04T06:00:00}
    - {put: [1 ash], at: mar04T23:59:59.999, counts: {corrected: 1, changed: 0}, rows: [oak mar01 mar04 0, ash mar04 ~ 1]}

within_a_tick_the_uncut_time_decides:
  like: feed
  job: {target: {precision: day}}
  then_undo: true
  steps:
    - {put: [1 noon mar01T12:00:00 U, 1 dawn mar01T05:00:00 U], rows: [noon mar01 ~ 1]}
    - {put: [1 brunch mar01T11:00:00 U], counts: {unchanged: 1}, as_after: 1}
    - {put: [1 dusk mar01T23:59:59.9 U], counts: {corrected: 1}, rows: [dusk mar01 ~ 1]}
    - {put: [1 tea mar01T16:00:00 U], as_after: 3}

a_change_that_is_taken_back_in_its_tick_opens_nothing:
  like: feed
  job: {target: {precision: day}}
  steps:
    - {put: [1 oak mar01 U, 1 elm mar05T09:00:00 U, 1 oak mar05T10:00:00 U], rows: [oak mar01 ~ 1]}

order_by_decides_between_rows_of_one_time_across_runs:
  like: dated
  tables: {stg: "id int, name varchar(20), ts $time, log_file varchar(9), pos int"}
  job: {source: {order_by: [log_file, pos]}}
  then_undo: true
  steps:
    - {put: [1 third mar01 b 10, 1 second mar01 b 9, 1 first mar01 a 99], rows: [1 third mar01 ~ 1]}
    - {put: [1 older mar01 b 2], counts: {unchanged: 1}, as_after: 1}
    - {put: [1 newer mar01 c 1], counts: {corrected: 1}, rows: [1 newer mar01 ~ 1]}
    - {put: [1 equal mar01 c 1], rows: [1 equal mar01 ~ 1]}

the_watermark_column_breaks_what_ties_remain:
  like: dated
  tables: {stg: "id int, name varchar(20), ts $time, seq int"}
  job: {source: {watermark: {column: seq, overlap: 100}}}
  steps:
    - {put: [1 elm mar01 20, 1 oak mar01 3], rows: [1 elm mar01 ~ 1]}
    - {put: [1 ash mar01 10], as_after: 1}

without_changed_at_the_last_by_order_wins:
  like: undated
  tables: {stg: "id int, name varchar(20), seq int"}
  job: {source: {order_by: seq}}
  steps:
    - {put: [1 elm 2, 1 oak 1], at: mar01, rows: [1 elm mar01 ~ 1]}
    - {add: [1 ash 3], at: mar02, rows: [1 elm mar01 mar02 0, 1 ash mar02 ~ 1]}
    - {at: mar03, as_after: 2}

a_delete_ends_a_version_and_a_return_leaves_the_gap:
  like: feed
  then_undo: true
  steps:
    - {put: [1 oak mar01 U]}
    - {put: [1 junk mar05 D], counts: {deleted: 1}, rows: [oak mar01 mar05 0]}
    - {put: [1 ~ mar07 D], counts: {unchanged: 1, deleted: 0}}
    - {put: [1 oak mar09 ~], counts: {new: 1}, rows: [oak mar01 mar05 0, oak mar09 ~ 1]}
    - {put: [1 elm mar06 U], rows: [oak mar01 mar05 0, elm mar06 mar07 0, oak mar09 ~ 1]}

a_delete_is_remembered_until_its_row_comes:
  like: feed
  steps:
    - {put: [1 ~ mar11 D], counts: {unchanged: 1}, rows: []}
    - {put: [1 oak mar01 U], rows: [oak mar01 mar11 0]}

a_late_delete_opens_a_gap:
  like: feed
  then_undo: true
  steps:
    - {put: [1 oak mar01 U, 1 oak mar21 U]}
    - {put: [1 ~ mar11 D], counts: {late: 1}, rows: [oak mar01 mar11 0, oak mar21 ~ 1]}

a_late_row_before_a_delete_ends_at_the_delete:
  like: feed
  steps:
    - {put: [1 oak mar01 U, 1 ~ mar21 D]}
    - {put: [1 elm mar11 U], rows: [oak mar01 mar11 0, elm mar11 mar21 0]}

any_value_marks_a_delete_without_in:
  like: dated
  tables: {stg: "id int, name varchar(20), ts $time, removed $time"}
  job: {source: {deleted_when: removed}}
  steps:
    - {put: [1 oak mar01 ~, 1 oak mar05 jan01], rows: [1 oak mar01 mar05 0]}

a_delete_may_be_marked_by_a_boolean_or_a_number:
  like: dated
  tables: {stg: "id int, name varchar(20), ts $time, erased $boolean, op int"}
  job: {source: {deleted_when: {column: erased, in: [true]}}, ignore: op}
  steps:
    - {put: [1 oak mar01 0 0, 1 oak mar05 1 0], rows: [1 oak mar01 mar05 0]}
    - job: {source: {deleted_when: {column: op, in: [1, 3]}}, ignore: erased}
      put: [2 elm mar01 0 2, 2 elm mar05 0 3]
      rows: [1 oak mar01 mar05 0, 2 elm mar01 mar05 0]

a_version_deleted_in_its_own_tick_stays_empty_until_a_return:
  like: feed
  job: {target: {precision: day, valid_to: {inclusive: true}}}
  then_undo: true
  steps:
    - {put: [1 oak mar05T08:00:00 U]}
    - {put: [1 ~ mar05T09:00:00 D], rows: [oak mar05 mar04 0]}
    - {do: verify j}
    - {put: [1 oak mar05T10:00:00 U], as_after: 1}

a_row_and_its_delete_in_one_tick_and_run_leave_nothing_live:
  like: feed
  job: {target: {precision: day}}
  steps:
    - put: [1 oak mar01 U, 1 elm mar05T08:00:00 U, 1 ~ mar05T09:00:00 D]
      rows: [oak mar01 mar05 0]

a_tombstone_repeats_the_version_before_it:
  like: tombstones
  then_undo: true
  steps:
    - {put: [1 oak mar01 U]}
    - {put: [1 junk mar11 D], counts: {deleted: 1}}
    - {put: [1 ~ mar15 D], counts: {unchanged: 1}, rows: [oak mar01 mar11 0 0, oak mar11 ~ 1 1]}
    - {put: [1 elm mar05 U], rows: [oak mar01 mar05 0 0, elm mar05 mar11 0 0, elm mar11 ~ 1 1]}
    - put: [1 elm mar21 U]
      counts: {new: 1}
      rows: [oak mar01 mar05 0 0, elm mar05 mar11 0 0, elm mar11 mar21 0 1, elm mar21 ~ 1 0]

a_late_row_inside_a_tombstone_meets_the_second_delete:
  like: tombstones
  steps:
    - {put: [1 oak mar01 U, 1 ~ mar11 D, 1 ~ mar21 D]}
    - put: [1 elm mar15 U]
      rows: [oak mar01 mar11 0 0, oak mar11 mar15 0 1, elm mar15 mar21 0 0, elm mar21 ~ 1 1]

an_earlier_delete_moves_the_tombstone:
  like: tombstones
  steps:
    - {put: [1 oak mar01 U, 1 ~ mar21 D]}
    - {put: [1 ~ mar11 D], rows: [oak mar01 mar11 0 0, oak mar11 ~ 1 1]}

a_delete_of_nothing_makes_no_tombstone_until_its_row_comes:
  like: tombstones
  steps:
    - {put: [1 ~ mar11 D], rows: []}
    - {put: [1 oak mar01 U], rows: [oak mar01 mar11 0 0, oak mar11 ~ 1 1]}

a_version_deleted_in_its_own_tick_becomes_the_tombstone:
  like: tombstones
  job: {target: {precision: day}}
  then_undo: true
  steps:
    - {put: [1 oak mar05T08:00:00 U]}
    - {put: [1 ~ mar05T09:00:00 D], rows: [oak mar05 ~ 1 1]}
    - {put: [1 oak mar05T10:00:00 U], as_after: 1}

first_and_version_numbers_move_to_a_row_that_comes_before:
  like: feed
  job: {target: {valid_from: {first: 1970-01-01}, version_number: nth}}
  show: name, valid_from, valid_to, nth
  then_undo: true
  steps:
    - {put: [1 oak mar11 U, 1 ash mar21 U], rows: [oak 1970-01-01 mar21 1, ash mar21 ~ 2]}
    - {put: [1 elm mar01 U], rows: [elm 1970-01-01 mar11 1, oak mar11 mar21 2, ash mar21 ~ 3]}

first_never_moves_a_start_later_nor_touches_a_return:
  like: feed
  job: {target: {valid_from: {first: 2000-01-01}}}
  show: id, valid_from, valid_to
  steps:
    - {put: [1 oak 1990-05-05 U, 2 oak mar01 U, 2 ~ mar05 D]}
    - {put: [2 oak mar09 U], rows: [1 1990-05-05 ~, 2 2000-01-01 mar05, 2 mar09 ~]}

first_skips_a_version_that_is_empty:
  like: feed
  job: {target: {valid_from: {first: 2000-01-01}, precision: day}}
  steps:
    - {put: [1 oak mar01T08:00:00 U], rows: [oak 2000-01-01 ~ 1]}
    - {put: [1 ~ mar01T09:00:00 D], rows: [oak mar01 mar01 0]}
    - {put: [1 elm mar05 U], rows: [oak mar01 mar01 0, elm 2000-01-01 ~ 1]}

first_hides_the_true_start_but_a_correction_finds_it:
  like: undated
  job: {target: {valid_from: {first: 2000-01-01}, precision: day}}
  steps:
    - {put: [1 oak], at: mar01T08:00:00}
    - {put: [1 elm], at: mar01T09:00:00, counts: {corrected: 1}, rows: [1 elm 2000-01-01 ~ 1]}
    - {put: [1 ash], at: mar02, rows: [1 elm 2000-01-01 mar02 0, 1 ash mar02 ~ 1]}

late_window_refuses_only_old_rows_that_disagree:
  like: feed
  job: {late_window: 7d}
  steps:
    - {put: [4242 oak mar01 U, 4242 oak mar28 U]}
    - {put: [4242 oak mar10 U], counts: {unchanged: 1}}
    - {put: [4242 elm mar20T23:59:59 U], exit: 3, says: [late_window, "4242"]}
    - {put: [4242 ~ mar10 D], exit: 3, says: late_window}
    - {put: [4242 oak feb01 U], exit: 3, says: late_window}
    - {put: [4242 elm mar21 U], rows: [oak mar01 mar21 0, elm mar21 mar28 0, oak mar28 ~ 1]}

late_window_is_measured_for_each_key_against_earlier_runs:
  like: feed
  job: {late_window: 1d}
  show: id, name, valid_from
  steps:
    - {put: [1 oak jan01 U, 2 oak mar28 U]}
    - put: [1 elm jan05 U, 1 ash mar28 U, 3 oak jan01 U, 3 elm mar28 U]
      rows: [1 oak jan01, 1 elm jan05, 1 ash mar28, 2 oak mar28, 3 oak jan01, 3 elm mar28]

an_old_row_that_was_replaced_in_its_tick_is_no_fault:
  like: feed
  job: {late_window: 1d, target: {precision: day}}
  steps:
    - {put: [1 oak mar01T08:00:00 U, 1 elm mar01T09:00:00 U, 1 ash mar28 U]}
    - {add: [1 fir mar29 U], counts: {unchanged: 3, changed: 1}}

history_that_was_taken_over_is_final:
  like: existing_feed
  steps:
    - put:
        dim (id, name, valid_from, valid_to, is_current): [4242 oak jan01 jan20 0, 4242 elm jan20 ~ 1]
        stg: [4242 elm jan15 U, 4242 oak jan10 U]
      counts: {unchanged: 2}
      rows: [oak jan01 jan20 0, elm jan20 ~ 1]
    - {put: [4242 ash jan10 U], exit: 3, says: "4242"}
    - {put: [4242 ~ jan10 D], exit: 3}
    - {put: [4242 ash mar20 U]}
    - {put: [4242 fir mar10 U], rows: [oak jan01 jan20 0, elm jan20 mar10 0, fir mar10 mar20 0, ash mar20 ~ 1]}

what_is_final_is_decided_for_each_key:
  like: existing_feed
  show: id, name, valid_from, valid_to
  steps:
    - put:
        dim (id, name, valid_from, is_current): [1 oak jan01 1, 2 oak feb01 1]
        stg: [1 elm jan15 U, 3 ash 2020-01-01 U]
      rows: [1 oak jan01 jan15, 1 elm jan15 ~, 2 oak feb01 ~, 3 ash 2020-01-01 ~]

a_table_that_was_empty_has_nothing_final:
  like: existing_feed
  steps:
    - {put: [1 oak mar11 U]}
    - {put: [1 elm mar01 U], rows: [elm mar01 mar11 0, oak mar11 ~ 1]}
