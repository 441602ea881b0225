# Sources that hold every live key.

a_missing_key_ends_and_a_returning_one_leaves_a_gap:
  like: snapshot
  then_undo: true
  steps:
    - {put: [1 oak, 2 elm], at: mar01}
    - {put: [2 elm], at: mar02, counts: {read: 1, unchanged: 1, deleted: 1}}
    - {at: mar03, counts: {deleted: 0}}
    - put: [1 oak, 2 elm]
      at: mar04
      counts: {new: 1, changed: 0}
      rows: [1 oak mar01 mar02 0, 1 oak mar04 ~ 1, 2 elm mar01 ~ 1]

a_missing_key_gets_one_tombstone:
  like: snapshot
  job: {target: {deleted_flag: gone, version_number: nth}}
  show: id, name, valid_from, valid_to, is_current, gone, nth
  then_undo: true
  steps:
    - {put: [1 oak, 2 elm], at: mar01}
    - {put: [2 elm], at: mar02, counts: {deleted: 1}}
    - {at: mar03, counts: {deleted: 0}, rows: [1 oak mar01 mar02 0 0 1, 1 oak mar02 ~ 1 1 2, 2 elm mar01 ~ 1 0 1]}
    - put: [1 oak, 2 elm]
      at: mar04
      counts: {new: 1, changed: 0}
      rows: [1 oak mar01 mar02 0 0 1, 1 oak mar02 mar04 0 1 2, 1 oak mar04 ~ 1 0 3, 2 elm mar01 ~ 1 0 1]

a_key_that_goes_and_returns_in_its_first_tick_keeps_its_version:
  like: snapshot
  job: {target: {precision: day}}
  then_undo: true
  steps:
    - {put: [1 oak, 2 elm], at: mar01T08:00:00}
    - {put: [2 elm], at: mar01T12:00:00, rows: [1 oak mar01 mar01 0, 2 elm mar01 ~ 1]}
    - {put: [1 oak, 2 elm], at: mar01T16:00:00, as_after: 1}

on_missing_keep_closes_nothing:
  like: snapshot
  job: {source: {on_missing: keep}}
  steps:
    - {put: [1 oak, 2 elm], at: mar01}
    - {put: [2 ash], at: mar02, counts: {deleted: 0}, rows: [1 oak mar01 ~ 1, 2 elm mar01 mar02 0, 2 ash mar02 ~ 1]}

scope_spares_keys_whose_part_was_not_sent:
  like: snapshot
  tables: {stg: "id int, shop varchar(9)"}
  job: {source: {scope: shop}}
  show: id, shop, is_current
  steps:
    - {put: [1 north, 2 north, 3 south, 4 south, 5 ~, 6 ~], at: mar01}
    - put: [1 north, 3 north]
      at: mar02
      counts: {deleted: 1, changed: 1}
      rows: [1 north 1, 2 north 0, 3 south 0, 3 north 1, 4 south 1, 5 ~ 1, 6 ~ 1]
    - {put: [5 ~], at: mar03, counts: {deleted: 1}, ask: {SELECT is_current FROM dim WHERE id = 6: [0]}}

a_scope_of_several_columns_tells_apart_values_that_read_alike:
  like: snapshot
  tables: {stg: "id int, land varchar(9), shop varchar(9)"}
  job: {source: {scope: [land, shop]}}
  steps:
    - {put: [1 a ~, 2 a ~, 3 ~ a, 4 A ~, 5 ~ ~, 6 ~ ~, "7 'a,b' c", "8 'a,b' c", "9 a 'b,c'"], at: mar01}
    - put: [1 a ~, 5 ~ ~, "7 'a,b' c"]
      at: mar02
      ask: {SELECT id FROM dim WHERE valid_to IS NOT NULL: ["2", "6", "8"]}

scope_may_be_part_of_the_key_and_the_limit_counts_within_it:
  like: snapshot
  tables: {stg: "shop int, id int, name varchar(9)"}
  job: {key: [shop, id], source: {scope: shop, max_deletes: 40%}}
  steps:
    - {put: [1 1 a, 1 2 a, 2 1 a, 2 2 a, 2 3 a, 2 4 a], at: mar01}
    - {put: [1 1 a], at: mar02, exit: 3, says: max_deletes}
    - {put: [2 1 a, 2 2 a, 2 3 a], at: mar02, counts: {deleted: 1}}

a_snapshot_takes_the_last_row_of_a_key:
  like: snapshot
  tables: {stg: "id int, name varchar(20), seq int"}
  job: {source: {order_by: seq}}
  steps:
    - {put: [1 oak 2, 1 elm 10, 1 ash 9], at: mar01, rows: [1 elm mar01 ~ 1]}
    - {put: [1 fir 1], at: mar02, rows: [1 elm mar01 mar02 0, 1 fir mar02 ~ 1]}
    - {put: [1 yew 3, 1 ash 3], at: mar03, exit: 3}

a_dated_snapshot_starts_versions_at_their_own_time:
  like: dated_snapshot
  steps:
    - {put: [1 oak jan05, 2 elm jan06], at: mar01}
    - {put: [1 ash feb10], at: mar02, rows: [1 oak jan05 feb10 0, 1 ash feb10 ~ 1, 2 elm jan06 mar02 0]}

a_time_that_did_not_move_on_gives_way_to_the_runs:
  like: dated_snapshot
  then_undo: true
  steps:
    - {put: [1 oak jan10, 2 oak jan10, 3 oak jan10, 4 oak jan10], at: mar01}
    - {put: [1 elm jan10, 2 elm jan05], at: mar05, counts: {changed: 2, late: 0, corrected: 0, deleted: 2}}
    - put: [1 elm jan10, 2 elm jan05, 3 oak mar05, 4 oak mar06]
      at: mar09
      counts: {unchanged: 2, new: 2}
      rows: [1 oak jan10 mar05 0, 1 elm mar05 ~ 1, 2 oak jan10 mar05 0, 2 elm mar05 ~ 1,
             3 oak jan10 mar05 0, 3 oak mar09 ~ 1, 4 oak jan10 mar05 0, 4 oak mar06 ~ 1]

a_snapshot_may_mark_its_deletes:
  like: feed
  job: {source: {mode: snapshot}}
  show: id, valid_from, valid_to
  steps:
    - {put: [1 oak mar01 U, 2 elm mar01 U], at: mar02}
    - {put: [1 oak mar03 D, 2 elm mar01 U, 3 ash mar03 D], at: mar04, counts: {deleted: 1, new: 0}, rows: [1 mar01 mar03, 2 mar01 ~]}

dated_extracts_load_oldest_first_and_old_ones_are_skipped:
  like: snapshot
  tables: {stg: "id int, name varchar(20), taken date"}
  job: {source: {snapshot_at: taken}}
  steps:
    - put: [2 elm mar20, 1 ash mar20, 1 oak mar10, 1 oak mar01, 2 elm mar01]
      rows: [1 oak mar01 mar20 0, 1 ash mar20 ~ 1, 2 elm mar01 mar10 0, 2 elm mar20 ~ 1]
    - {put: [1 yew mar15], as_after: 1}
    - add: [1 ash mar25]
      rows: [1 oak mar01 mar20 0, 1 ash mar20 ~ 1, 2 elm mar01 mar10 0, 2 elm mar20 mar25 0]

each_extract_is_a_run_that_undo_takes_back:
  like: snapshot
  tables: {stg: "id int, name varchar(20), taken date"}
  job: {source: {snapshot_at: taken}}
  steps:
    - {put: [1 oak mar01, 1 elm mar02, 1 ash mar03]}
    - {do: undo j, rows: [1 oak mar01 mar02 0, 1 elm mar02 ~ 1]}
    - {put: [1 fir mar03], rows: [1 oak mar01 mar02 0, 1 elm mar02 mar03 0, 1 fir mar03 ~ 1]}

the_newest_extract_may_be_sent_again_corrected:
  like: snapshot
  tables: {stg: "id int, name varchar(20), taken date"}
  job: {source: {snapshot_at: taken}}
  steps:
    - {put: [1 oak mar01, 1 elm mar02]}
    - {put: [1 ash mar02], counts: {corrected: 1}, rows: [1 oak mar01 mar02 0, 1 ash mar02 ~ 1]}
    - {put: [1 ash ~], exit: 3, says: taken}
