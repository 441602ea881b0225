# The other types of column, roles that are left unsaid, and columns that come and go.

every_type_in_one_table:
  like: dated
  tables: {stg: "id int, city varchar(9), grade int, phone varchar(9), mood varchar(9), born int, batch int, junk int, ts $time"}
  job:
    track: [city, grade]
    overwrite: phone
    overwrite_current: mood
    fixed: born
    carry: batch
    ignore: junk
    previous: {last_city: city}
    latest: {city_now: city}
  show: valid_from, city, grade, phone, mood, born, batch, last_city, city_now
  then_undo: true
  steps:
    - {put: [1 Oslo 1 p1 m1 1980 1 1 mar01], rows: [mar01 Oslo 1 p1 m1 1980 1 ~ Oslo]}
    - {put: [1 Rome 1 p1 m2 1981 2 2 mar05]}
    - {put: [1 Rome 2 p2 m3 1982 3 3 mar09], counts: {changed: 1, overwritten: 0}}
    - put: [1 Rome 2 p3 m4 1983 4 4 mar20]
      counts: {overwritten: 1, changed: 0}
      rows: [mar01 Oslo 1 p3 m1 1980 1 ~ Rome, mar05 Rome 1 p3 m2 1980 2 Oslo Rome, mar09 Rome 2 p3 m4 1980 3 Oslo Rome]
    - {put: [1 Rome 2 stale stale 1984 5 5 mar15], counts: {unchanged: 1}, as_after: 4}
    - {put: [1 Rome 2 p3 m4 1985 6 6 mar25], counts: {unchanged: 1}, as_after: 4}

a_late_row_rewrites_previous_and_leaves_the_newest_values:
  like: dated
  tables: {stg: "id int, city varchar(9), phone varchar(9), born int, ts $time"}
  job: {overwrite: phone, fixed: born, previous: {last_city: city}, latest: {city_now: city}}
  show: valid_from, city, phone, born, last_city, city_now
  then_undo: true
  steps:
    - {put: [1 Oslo p1 1980 mar05, 1 Rome p3 1981 mar21]}
    - put: [1 Bern p2 1982 mar11, 1 Lima p0 1983 mar01]
      rows: [mar01 Lima p3 1980 ~ Rome, mar05 Oslo p3 1980 Lima Rome, mar11 Bern p3 1980 Oslo Rome, mar21 Rome p3 1980 Bern Rome]

previous_follows_changes_to_and_from_null_and_over_a_gap:
  like: feed
  job: {previous: {before_: name}}
  show: valid_from, name, before_
  steps:
    - {put: [1 oak mar01 U, 1 ~ mar02 U, 1 elm mar03 U, 1 ash mar04 U, 1 ~ mar05 D]}
    - put: [1 ash mar06 U]
      rows: [mar01 oak ~, mar02 ~ oak, mar03 elm ~, mar04 ash elm, mar06 ash elm]

previous_of_an_overwritten_column_is_overwritten:
  like: dated
  tables: {stg: "id int, name varchar(9), phone varchar(9), ts $time"}
  job: {overwrite: phone, previous: {old_phone: phone}}
  show: name, phone, old_phone
  then_undo: true
  steps:
    - {put: [1 oak p1 mar01, 1 elm p1 mar05], rows: [oak p1 ~, elm p1 ~]}
    - {put: [1 elm p3 mar21], rows: [oak p3 p1, elm p3 p1]}
    - {put: [1 elm p2 mar11], rows: [oak p3 p2, elm p3 p2]}

overwriting_reaches_every_version_and_marks_them_written:
  like: snapshot
  tables: {stg: "id int, name varchar(9), phone varchar(9)"}
  job: {overwrite: phone, target: {row_updated_at: touched}}
  show: id, name, phone, valid_from, touched
  then_undo: true
  steps:
    - {put: [1 oak p1, 2 oak p1], at: mar01}
    - {put: [1 elm p1, 2 oak p1], at: mar02}
    - put: [1 elm ~, 2 oak p1]
      at: mar03
      counts: {overwritten: 1, unchanged: 1}
      rows: [1 oak ~ mar01 mar03, 1 elm ~ mar02 mar03, 2 oak p1 mar01 mar01]

overwrite_and_latest_take_the_last_row_that_is_no_delete:
  like: feed
  tables: {stg: "id int, name varchar(9), phone varchar(9), ts $time, op char(1)"}
  job: {overwrite: phone, latest: {name_now: name}, target: {precision: day}}
  show: name, phone, name_now, valid_from, valid_to
  steps:
    - put: [1 oak p1 mar01 U, 1 elm p2 mar05T08:00:00 U, 1 junk junk mar05T09:00:00 D]
      rows: [oak p2 elm mar01 mar05]

a_returning_key_overwrites_its_old_versions_and_keeps_what_is_fixed:
  like: snapshot
  tables: {stg: "id int, name varchar(9), phone varchar(9), born int"}
  job: {overwrite: phone, fixed: born, latest: {name_now: name}, target: {deleted_flag: gone}}
  show: id, name, phone, born, name_now, gone
  steps:
    - {put: [1 oak p1 ~, 2 a a 1], at: mar01}
    - {put: [2 a a 1], at: mar02}
    - {add: [1 elm p2 1999], at: mar03, rows: [1 oak p2 ~ elm 0, 1 oak p2 ~ elm 1, 1 elm p2 ~ elm 0, 2 a a 1 a 0]}

a_version_that_a_late_row_opens_inherits_from_the_one_before:
  like: feed
  tables: {dim: "scd_id $identity, id int, name varchar(20), steward varchar(9), valid_from $time, valid_to $time"}
  job: {inherit: steward}
  show: name, steward
  steps:
    - {put: [1 oak mar01 U, 1 ash mar21 U], rows: [oak ~, ash ~]}
    - sql: UPDATE dim SET steward = upper(name)
      put: [1 elm mar11 U, 1 fir mar25 U, 1 yew mar27 U]
      rows: [oak OAK, elm OAK, ash ASH, fir ASH, yew ASH]

fixed_inherited_and_latest_values_are_handed_on_without_the_timeline:
  like: dated
  tables:
    stg: "id int, name varchar(9), land varchar(9), born int, ts $time"
    dim: >-
      scd_id $identity, id int, name varchar(9), land varchar(9), land_now varchar(9), born int,
      steward varchar(9) DEFAULT 'none', valid_from $time, valid_to $time
  job: {fixed: born, inherit: steward, latest: {land_now: land}}
  show: name, land_now, born, steward
  steps:
    - {put: [1 oak no 1980 mar01, 2 elm se ~ mar01]}
    - sql: UPDATE dim SET steward = upper(name)
      put: [1 ash no 1981 mar02, 2 fir se 1982 mar02, 3 yew fi 1983 mar02]
      do: run --verbose
      never_says: fetch_versions
      rows: [oak no 1980 OAK, ash no 1980 OAK, elm se ~ ELM, fir se ~ ELM, yew fi 1983 none]
    - sql: UPDATE dim SET land_now = NULL WHERE name = 'elm'
      put: [1 ash dk 1984 mar03, 2 box se 1985 mar03]
      rows: [oak dk 1980 OAK, ash dk 1980 OAK, ash dk 1980 OAK, elm se ~ ELM, fir se ~ ELM, box se ~ ELM, yew fi 1983 none]

previous_values_are_handed_on_unless_the_history_says_otherwise:
  like: dated
  tables: {stg: "id int, name varchar(9), land varchar(9), ts $time"}
  job: {previous: {land_was: land}}
  show: name, land, land_was
  steps:
    - {put: [1 oak no mar01, 2 elm se mar01, 3 ash dk mar01]}
    - {put: [1 oak se mar02, 2 fir se mar02, 3 ash ~ mar02]}
    - put: [1 yew se mar03, 2 fir fi mar03, 3 ash dk mar03]
      do: run --verbose
      never_says: fetch_versions
      rows: [oak no ~, oak se no, yew se no, elm se ~, fir se ~, fir fi se, ash dk ~, ash ~ dk, ash dk ~]
    - sql: [DELETE FROM dim WHERE id = 3 OR land = 'fi', "UPDATE dim SET land_was = 'uk' WHERE name IN ('yew', 'fir')",
            "UPDATE dim SET valid_to = NULL WHERE name = 'fir'"]
      put: [1 box se mar04, 2 box se mar04]
      rows: [oak no ~, oak se no, yew se no, box se no, elm se ~, fir se ~, box se ~]

a_chain_hands_on_fixed_and_inherited_values:
  like: dated
  tables:
    stg: "id int, name varchar(9), born int, ts $time"
    dim: "scd_id $identity, id int, name varchar(9), born int, steward varchar(9) DEFAULT 'none', valid_from $time, valid_to $time"
  job: {fixed: born, inherit: steward}
  show: name, born, steward
  steps:
    - {put: [1 oak 1980 mar01]}
    - sql: UPDATE dim SET steward = 'ann'
      put: [1 elm 1981 mar02, 1 oak 1982 mar03, 2 ash 1983 mar02, 2 fir 1984 mar03]
      rows: [oak 1980 ann, elm 1980 ann, oak 1980 ann, ash 1983 none, fir 1983 none]
    - {do: undo j, rows: [oak 1980 ann]}

a_plain_type_1_table_has_one_row_a_key:
  like: snapshot
  tables: {dim: "id int PRIMARY KEY, name varchar(20), was varchar(20)"}
  job: {track: [], previous: {was: name}}
  except: {upsert: an upsert needs a unique surrogate key}
  show: "*"
  then_undo: true
  steps:
    - {put: [1 oak, 2 elm, 4 yew], counts: {new: 3}}
    - put: [1 ash, 3 fir, 4 yew]
      counts: {overwritten: 1, new: 1, deleted: 1, unchanged: 1, changed: 0}
      rows: [1 ash oak, 3 fir ~, 4 yew ~]

a_plain_type_1_table_flags_its_deletes:
  like: tombstones
  job: {track: []}
  show: id, name, gone
  then_undo: true
  steps:
    - {put: [1 oak mar01 U, 1 elm mar05 U, 2 ash mar01 U], rows: [1 elm 0, 2 ash 0]}
    - {put: [1 ~ mar09 D], counts: {deleted: 1}, rows: [1 elm 1, 2 ash 0]}
    - {put: [1 fir mar13 U], counts: {new: 1}, rows: [1 fir 0, 2 ash 0]}

a_plain_type_1_table_is_not_set_back_by_a_late_row:
  like: feed
  job: {track: []}
  show: id, name
  then_undo: true
  steps:
    - {put: [1 oak mar11 U, 2 oak mar11 U]}
    - {put: [1 stale mar05 U, 2 ~ mar21 D], rows: [1 oak]}
    - {put: [1 ~ mar07 D, 2 stale mar15 U], rows: [1 oak]}

a_table_of_keys_alone_has_a_history:
  like: snapshot
  tables: {stg: "id int"}
  steps:
    - {put: [1, 2], at: mar01}
    - {put: [2, 2], at: mar02, show: "id, valid_to", rows: [1 mar02, 2 ~]}

with_a_track_list_other_columns_are_carried:
  like: undated
  tables: {stg: "id int, name varchar(20), batch int"}
  job: {track: name}
  show: name, batch
  steps:
    - {put: [1 oak 1], at: mar01}
    - {put: [1 oak 2], at: mar02, counts: {unchanged: 1}}
    - {put: [1 elm 3], at: mar03, rows: [oak 1, elm 3]}

a_delete_overwrites_nothing:
  like: existing_feed
  job: {track: tier, overwrite: name}
  tables:
    stg: "id int, name varchar(20), tier int, ts $time, op char(1)"
    dim: "scd_id $identity, id int, name varchar(20), tier int, valid_from $time, valid_to $time"
  show: id, name, valid_to
  steps:
    - put:
        stg: [1 fir 2 mar01 D]
        "dim (id, name, tier, valid_from, valid_to)": [1 oak 1 jan01 feb01, 1 elm 2 feb01 ~, 2 oak 1 jan01 feb01, 2 elm 2 feb01 ~]
      rows: [1 oak feb01, 1 elm mar01, 2 oak feb01, 2 elm ~]
    - put: [2 fir 2 mar01 D]
      env: {SCDD_STRATEGY: timeline}
      rows: [1 oak feb01, 1 elm mar01, 2 oak feb01, 2 elm mar01]

a_replay_mends_nothing_that_another_has_changed:
  like: feed
  job: {latest: {name_now: name}}
  show: name, name_now, valid_to
  steps:
    - {put: [1 oak mar01 U, 1 elm mar02 U], env: {SCDD_STRATEGY: timeline}}
    - {sql: "UPDATE dim SET name_now = 'mine'", counts: {unchanged: 2}, rows: [oak mine mar02, elm mine ~]}
    - {add: [1 ~ mar03 D], counts: {unchanged: 2, deleted: 1}, rows: [oak mine mar02, elm mine mar03]}

an_unchanged_row_mends_no_latest_or_previous_value:
  like: feed
  job: {latest: {name_now: name}, previous: {name_was: name}}
  show: name, name_now, name_was
  steps:
    - {put: [1 oak mar01 U, 1 elm mar02 U], env: {SCDD_STRATEGY: timeline}}
    - sql: UPDATE dim SET name_now = 'mine', name_was = NULL
      put: [1 elm mar03 U]
      counts: {unchanged: 1}
      rows: [oak mine ~, elm mine ~]

a_delete_leaves_an_unfilled_latest_and_previous_as_they_were_taken_over:
  like: feed
  tables:
    dim: "scd_id $identity, id int, name varchar(20), name_now varchar(20), was varchar(20), valid_from $time, valid_to $time"
  job: {latest: {name_now: name}, previous: {was: name}}
  show: id, name, name_now, was, valid_to
  steps:
    - put:
        stg: [1 ~ mar05 D]
        "dim (id, name, valid_from, valid_to)": [1 oak mar01 mar02, 1 elm mar02 ~, 2 oak mar01 mar02, 2 elm mar02 ~]
    - put: [2 ~ mar05 D]
      env: {SCDD_STRATEGY: timeline}
      rows: [1 oak ~ ~ mar02, 1 elm ~ ~ mar05, 2 oak ~ ~ mar02, 2 elm ~ ~ mar05]

a_tombstone_keeps_its_latest_when_a_delete_splits_the_version_before_it:
  like: tombstones
  job: {latest: {name_now: name}, target: {precision: day}}
  show: valid_from, gone, name_now
  steps:
    - {put: [1 oak mar10 U, 1 oak mar20 U]}
    - {put: [1 oak mar01T08:00:00 U, 1 ~ mar15 D]}
    - {put: [1 ~ mar01T09:00:00 D], rows: [mar01 1 oak, mar10 0 oak, mar15 1 oak, mar20 0 oak]}

with_a_track_list_columns_that_the_target_lacks_are_ignored:
  like: existing
  tables: {stg: "id int, name varchar(20), batch int"}
  job: {track: name}
  steps:
    - {put: [1 oak 1], at: mar01, rows: [1 oak mar01 ~ 1]}

a_created_table_leaves_out_the_columns_that_steer_the_load:
  like: feed
  tables: {stg: "id int, name varchar(20), ts $time, op char(1), seq int, landed int, junk int"}
  job: {source: {order_by: seq, watermark: landed}, ignore: junk}
  only: {update_insert: "it does not depend on `apply`"}
  steps:
    - {put: [1 oak mar01 U 1 1 1]}
    - sql: ["ALTER TABLE dim ADD ts int", "ALTER TABLE dim ADD op int", "ALTER TABLE dim ADD seq int", "ALTER TABLE dim ADD landed int", "ALTER TABLE dim ADD junk int"]
      do: log j

an_existing_table_carries_the_columns_that_steer_the_load:
  like: feed
  tables: {dim: "scd_id $identity, id int, name varchar(20), ts $time, op char(1), valid_from $time, valid_to $time"}
  show: name, ts, op
  steps:
    - {put: [1 oak mar01 I, 1 oak mar02 U, 1 elm mar03 U], rows: [oak mar01 I, elm mar03 U]}

a_new_column_fails_or_is_added_and_filled_in_place:
  like: snapshot
  show: id, name, height, valid_from
  steps:
    - {put: [1 oak, 2 elm], at: mar01}
    - {put: [1 ash, 2 elm], at: mar02}
    - {sql: ALTER TABLE stg ADD height int, put: [1 ash 30, 2 fir 20], exit: 2, says: [height, new_columns]}
    - job: {target: {new_columns: add}}
      at: mar03
      rows: [1 oak ~ mar01, 1 ash 30 mar02, 2 elm ~ mar01, 2 fir 20 mar03]
    - put: [1 ash 31, 2 fir 20]
      at: mar04
      counts: {changed: 1}

a_keys_first_value_fills_an_added_column_in_a_later_run_too:
  like: undated
  job: {target: {new_columns: add}}
  show: id, height, valid_from
  steps:
    - {put: [1 oak, 2 elm], at: mar01}
    - {sql: ALTER TABLE stg ADD height int, put: [1 oak 30], at: mar02}
    - {put: [2 elm 20], at: mar03, rows: [1 30 mar01, 2 20 mar01]}
    - {put: [2 elm ~], at: mar04}
    - {put: [2 elm 21], at: mar05, rows: [1 30 mar01, 2 20 mar01, 2 ~ mar04, 2 21 mar05]}

remembered_rows_outlast_a_new_column:
  like: dated
  job: {target: {new_columns: add}}
  steps:
    - {put: [1 oak mar01, 1 oak mar21]}
    - sql: ALTER TABLE stg ADD height int
      put: [1 elm mar11 5]
      show: name, valid_from, valid_to
      rows: [oak mar01 mar11, elm mar11 mar21, oak mar21 ~]

a_column_that_vanished_must_be_ignored_or_inherited:
  like: undated
  tables: {stg: "id int, name varchar(20), height int, girth int"}
  show: name, height, girth
  steps:
    - {put: [1 oak 30 2], at: mar01}
    - sql: [ALTER TABLE stg DROP COLUMN height, ALTER TABLE stg DROP COLUMN girth]
      put: [1 elm]
      exit: 2
      says: [height, ignore, inherit]
    - {job: {inherit: height}, exit: 2, says: girth}
    - {job: {ignore: girth}, at: mar02, rows: [oak 30 2, elm 30 ~]}

a_column_that_was_widened_in_the_target_holds_longer_values_everywhere:
  like: dated
  only: {mariadb mysql postgres: the others cannot alter a type}
  then_undo: true
  steps:
    - {put: [1 oak mar01, 1 oak mar05]}
    - sql:
        - {postgres: ALTER TABLE stg ALTER name TYPE varchar(60), else: ALTER TABLE stg MODIFY name varchar(60)}
      do: check j
      plain: true
      says: name
    - sql:
        - {postgres: ALTER TABLE dim ALTER name TYPE varchar(60), else: ALTER TABLE dim MODIFY name varchar(60)}
      put: [1 a_name_of_more_than_twenty_letters mar11, 1 a_name_of_more_than_twenty_letters mar21]
    - put: [1 elm mar15]
      show: name, valid_from
      rows: [oak mar01, a_name_of_more_than_twenty_letters mar11, elm mar15, a_name_of_more_than_twenty_letters mar21]

a_job_that_does_not_fit_its_tables_is_told_so:
  like: looking
  tables: {dim: "scd_id $identity, id int, name varchar(20), valid_from $time, valid_to $time"}
  steps:
    - {put: [1 oak], job: {tracks: name}, exit: 2, says: [tracks, '"track"', scdd.yaml]}
    - {job: {tracks: null, track: naem}, exit: 2, says: naem}
    - {job: {track: name, fixed: NAME}, exit: 2, says: name}
    - {job: {fixed: null, key: ident}, exit: 2, says: ident}
    - {job: {key: id, source: {table: staging}}, exit: 2, says: staging}
    - {do: check j, exit: 2, says: staging}
    - {do: check j --offline}
    - {job: {source: {table: stg, changed_at: edited}}, exit: 2, says: edited}
    - {job: {source: {changed_at: null}, target: {current_flag: live}}, exit: 2, says: live}
    - {job: {target: {current_flag: null, surrogate_key: sk}}, exit: 2, says: sk}
    - {job: {target: {surrogate_key: null, valid_to: till}}, exit: 2, says: till}
    - {job: {target: {valid_to: null}, previous: {was: name}}, exit: 2, says: was}
    - {job: {previous: null}, do: run nobody, exit: 2, says: nobody}
    - {at: "the day before", exit: 2, says: the day before}
    - {do: check j}

a_delete_that_replaces_an_overwriting_row_brings_back_the_values_before:
  like: feed
  tables: {stg: "id int, name varchar(20), mail varchar(20), note varchar(20), ts $time, op char(1)"}
  job: {overwrite: mail, overwrite_current: note, target: {valid_from: {first: 2000-01-01}}}
  show: id, name, mail, note, valid_to
  then_undo: true
  steps:
    - put: [1 oak a x mar01 U, 2 oak a x mar01 U, 3 oak a x mar01 U]
    - put: [1 elm a x mar02 U, 3 elm a x mar02 U]
    - put: [1 elm b y mar03 U, 2 oak b y mar03 U, 3 ash b x mar03 U]
      counts: {overwritten: 2, changed: 1}
    - put: [1 ~ ~ ~ mar03 D, 2 ~ ~ ~ mar03 D, 3 ~ ~ ~ mar03 D]
      rows: [1 oak a x mar02, 1 elm a x mar03, 2 oak a x mar03, 3 oak a x mar02, 3 elm a x mar03, 3 ash a x mar03]

an_overwritten_value_comes_back_when_a_delete_replaces_its_row:
  like: feed
  tables: {stg: "id int, name varchar(20), mail varchar(20), ts $time, op char(1)"}
  job: {overwrite: mail}
  show: name, mail, valid_to
  steps:
    - put: [1 oak a mar01 U]
    - put: [1 oak b mar03 U]
    - {put: [1 ~ ~ mar03 D], rows: [oak a mar03]}

a_change_and_an_overwrite_in_one_row_reach_every_version:
  like: dated
  tables: {stg: "id int, name varchar(20), mail varchar(20), note varchar(20), ts $time"}
  job: {overwrite: mail, overwrite_current: note, latest: {name_now: name}, target: {version_number: nth}}
  show: name, mail, note, name_now, nth, valid_to, is_current
  then_undo: true
  steps:
    - put: [1 oak a x mar01]
    - put: [1 elm a y mar02]
    - put: [1 ash b z mar03]
      counts: {changed: 1, overwritten: 0, written: 3}
      rows: [oak b x ash 1 mar02 0, elm b y ash 2 mar03 0, ash b z ash 3 ~ 1]

a_delete_numbers_the_version_that_it_ends:
  like: feed
  job: {target: {version_number: nth}}
  show: name, nth, valid_to
  steps:
    - put: [1 oak mar01 U]
    - sql: [UPDATE dim SET nth = NULL]
      put: [1 ~ mar02 D]
      rows: [oak 1 mar02]
