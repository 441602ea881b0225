# What counts as a change, what counts as the same key, and names and values that must stay text.

each_small_difference_is_a_change:
  like: undated
  show: id, name, is_current
  steps:
    - {put: [1 ~, 2 '', 3 zoe, 4 zoe, 5 zoe, 6 zoe, 7 ~, 8 '', 9 😀, 10 ss], at: mar01}
    - put: [1 '', 2 ' ', 3 Zoe, 4 zoë, 5 'zoe ', 6 ~, 7 ~, 8 '', 9 😁, 10 ß]
      at: mar02
      counts: {changed: 8, unchanged: 2}
      rows: [1 ~ 0, 2 '' 0, 3 zoe 0, 4 zoe 0, 5 zoe 0, 6 zoe 0, 7 ~ 1, 8 '' 1, 9 😀 0, 10 ss 0,
             1 '' 1, 2 ' ' 1, 3 Zoe 1, 4 zoë 1, 5 'zoe ' 1, 6 ~ 1, 9 😁 1, 10 ß 1]

each_small_difference_is_a_change_within_one_run:
  like: dated
  show: name, valid_from
  steps:
    - put: [1 ~ mar01, 1 ~ mar02, 1 '' mar03, 1 zoe mar04, 1 Zoe mar05, 1 Zoë mar06, 1 'Zoë ' mar07, 1 ~ mar08]
      rows: ["~ mar01", "'' mar03", zoe mar04, Zoe mar05, Zoë mar06, "'Zoë ' mar07", "~ mar08"]

values_do_not_run_together:
  like: undated
  tables: {stg: "id int, a varchar(9), b varchar(9), ts $time"}
  job: {source: {changed_at: ts}}
  steps:
    - {put: [1 ab c mar01, 1 a bc mar02, 1 ~ x mar03, 1 x ~ mar04, 1 x| y mar05, 1 x |y mar06], counts: {new: 1, changed: 5}}

a_column_that_ignores_case_is_still_compared_exactly:
  like: undated
  tables:
    stg: {sqlite: "id int, name varchar(20) COLLATE NOCASE"}
    dim: {sqlite: "scd_id $identity, id int, name varchar(20) COLLATE NOCASE, valid_from $time, valid_to $time, is_current int"}
  only: {sqlite: the default collation does this on MySQL and MariaDB}
  steps:
    - {put: [1 oak], at: mar01}
    - {put: [1 OAK], at: mar02, counts: {changed: 1}}

values_are_converted_before_they_are_compared:
  like: undated
  tables:
    stg: "id int, cost decimal(14,5), share double precision, tag varchar(6), extra json, seen $time, amount varchar(9)"
    dim: "scd_id $identity, id int, cost decimal(8,2), share float4, tag char(6), extra json, seen $second, amount int,
      valid_from $time, valid_to $time"
  only: {mariadb mysql postgres: the others do not narrow what they store}
  steps:
    - {put: ["1 7.12345 0.3 xy '{\"k\": [1]}' jan01T10:00:00.25 12"], at: mar01}
    - put: ["1 7.12001 0.30000000001 'xy  ' '{\"k\": [1]}' jan01T10:00:00.125 012"]
      at: mar02
      counts: {unchanged: 1}
      show: cost, amount, valid_from
      rows: [7.12 12 mar01]
    - {put: ["1 7.12 0.3 xy '{\"k\": [2]}' jan01T10:00:00 12"], at: mar03, counts: {changed: 1}}

sqlite_converts_by_the_targets_affinity:
  like: undated
  tables:
    stg: "id text, amount text, label int"
    dim: "scd_id $identity, id int, amount numeric, label text, valid_from $time, valid_to $time"
  only: {sqlite: affinity is its own}
  steps:
    - {put: [1 1.50 7], at: mar01}
    - {put: [01 1.5 7], at: mar02, counts: {unchanged: 1}}

floats_that_print_alike_differ:
  like: dated
  tables: {stg: "id int, small float4, large double precision, ts $time"}
  except: {virtuoso: it has no float4}
  steps:
    - {put: [1 1.0000001 0.1 mar01, 1 1.0000002 0.1 mar02, 1 1.0000002 0.10000000000000002 mar03], counts: {new: 1, changed: 2}}
    - {put: [1 1.0000004 0.10000000000000002 mar04], counts: {changed: 1}}

a_number_is_the_same_however_many_zeros_it_has:
  like: dated
  tables: {stg: "id int, amount numeric, ts $time"}
  only: {postgres: only its numeric keeps the zeros}
  steps:
    - {put: [1 1.0 mar01, 1 1.00 mar02], counts: {new: 1, changed: 0}}
    - {put: [1 1.000 mar03], counts: {unchanged: 1}}

long_values_are_compared_to_their_end:
  like: dated
  tables: {stg: "id int, essay $text, ts $time"}
  except: {virtuoso: it cannot compare long text}
  steps:
    - sql:
        - sqlite: INSERT INTO stg VALUES (1, hex(zeroblob(40000)) || 'a', 'mar01'), (1, hex(zeroblob(40000)) || 'b', 'mar02'), (1, hex(zeroblob(40000)) || 'b', 'mar03')
          else: INSERT INTO stg VALUES (1, concat(repeat('0', 80000), 'a'), 'mar01'), (1, concat(repeat('0', 80000), 'b'), 'mar02'), (1, concat(repeat('0', 80000), 'b'), 'mar03')
      show: length(essay), valid_from
      rows: [80001 mar01, 80001 mar02]

bytes_are_compared_and_kept:
  like: dated
  tables: {stg: "id int, picture $bytes, ts $time"}
  except: {virtuoso: it cannot compare long binary}
  then_undo: true
  steps:
    - {put: [1 0x00ff mar01, 1 0x00fe mar02]}
    - {put: [1 0x00fe00 mar03], show: picture, rows: [0x00ff, 0x00fe, 0x00fe00]}

types_without_equality_are_compared_too:
  like: dated
  tables: {stg: "id int, doc json, spot point, tags text[], span interval, ts $time"}
  only: {postgres: the types are its own}
  then_undo: true
  steps:
    - {put: ["1 {} (1,2) {a} 1d mar01", "1 {} (1,2) {a} 1d mar02", "1 {} (1,3) {a} 1d mar03"], counts: {new: 1, changed: 1}}
    - {put: ["1 {} (1,3) {a,b} 1d mar04"], counts: {changed: 1}}

text_in_another_character_set_is_converted_first:
  like: undated
  tables:
    stg: "id varchar(9) CHARACTER SET latin1, name varchar(20) CHARACTER SET latin1"
    dim: "scd_id $identity, id varchar(9) COLLATE utf8mb4_unicode_ci, name varchar(20), valid_from $time, valid_to $time, is_current int"
  only: {mariadb mysql: only they have a character set for each column}
  steps:
    - {put: [ü café], at: mar01}
    - {at: mar02, rows: [ü café mar01 ~ 1]}

text_is_compared_exactly_in_every_character_set:
  like: undated
  tables:
    stg: "id int, old varchar(9) CHARACTER SET latin1, short varchar(9) CHARACTER SET utf8mb3, wide varchar(9) COLLATE utf8mb4_bin"
    dim: "scd_id $identity, id int, old varchar(9) CHARACTER SET latin1, short varchar(9) CHARACTER SET utf8mb3,
          wide varchar(9) COLLATE utf8mb4_bin, valid_from $time, valid_to $time, is_current int"
  only: {mariadb mysql: only they have a character set for each column}
  steps:
    - {put: [1 é é é, 2 é é é, 3 é é é, 4 é é é, 5 ~ ~ ~], at: mar01}
    - {put: [1 É é é, 2 é e é, "3 é é 'é '", 4 é é é, 5 ~ ~ ~], at: mar02, counts: {changed: 3, unchanged: 2}}

the_parts_of_a_key_stay_apart:
  like: snapshot
  tables: {stg: "left_ varchar(9), right_ varchar(9), name varchar(9)"}
  job: {key: [left_, right_]}
  show: left_, right_, name, is_current
  then_undo: true
  steps:
    - {put: [a-b c 1st, a b-c 2nd, ab c 3rd, a bc 4th, abc '' 5th], at: mar01, counts: {new: 5}}
    - put: [a-b c 1st, a b-c new, ab c 3rd, abc '' 5th]
      at: mar02
      rows: [a-b c 1st 1, a b-c 2nd 0, a b-c new 1, ab c 3rd 1, a bc 4th 0, abc '' 5th 1]
    - {put: [a ~ x], at: mar03, exit: 3, says: right_}

keys_match_as_the_target_compares_them_ignoring_case:
  like: dated
  tables:
    stg: {sqlite: "id varchar(9), name varchar(9), ts $time", else: "id varchar(9) COLLATE utf8mb4_bin, name varchar(9), ts $time"}
    dim:
      sqlite: "scd_id $identity, id varchar(9) COLLATE NOCASE, name varchar(9), valid_from $time, valid_to $time"
      else: "scd_id $identity, id varchar(9) COLLATE utf8mb4_general_ci, name varchar(9), valid_from $time, valid_to $time"
  only: {sqlite mariadb mysql: they have collations that ignore case built in}
  show: lower(id), name, valid_from, valid_to
  steps:
    - {put: [abc oak mar01, ABC oak mar20]}
    - {put: [Abc elm mar10], rows: [abc oak mar01 mar10, abc elm mar10 mar20, abc oak mar20 ~]}
    - {put: [aBC ash mar25], counts: {changed: 1}}
    - {put: [xyz oak mar01, XYZ elm mar01], exit: 3}

keys_match_as_the_target_compares_them_minding_case:
  like: undated
  tables:
    stg: {sqlite: "id varchar(9) COLLATE NOCASE, name varchar(9)", else: "id varchar(9), name varchar(9)"}
    dim:
      mariadb mysql: "scd_id $identity, id varchar(9) COLLATE utf8mb4_bin, name varchar(9), valid_from $time, valid_to $time, is_current int"
      else: "scd_id $identity, id varchar(9), name varchar(9), valid_from $time, valid_to $time, is_current int"
  steps:
    - {put: [abc oak, ABC elm], at: mar01}
    - {put: [ABC ash], at: mar02, rows: [abc oak mar01 ~ 1, ABC elm mar01 mar02 0, ABC ash mar02 ~ 1]}

a_created_table_keeps_the_collation_of_its_key:
  like: undated
  tables: {stg: "id varchar(9) COLLATE utf8mb4_bin, name varchar(9)"}
  only: {mariadb mysql: their default collation ignores case}
  steps:
    - {put: [abc oak, ABC elm], at: mar01, counts: {new: 2}}

a_uuid_is_a_key:
  like: feed
  tables:
    stg:
      postgres mariadb: "id uuid, name varchar(20), ts $time, op char(1)"
      else: "id char(36), name varchar(20), ts $time, op char(1)"
  then_undo: true
  steps:
    - {put: [6f1c2a34-9b7d-4e55-8a01-0123456789ab oak mar01 U, 6f1c2a34-9b7d-4e55-8a01-0123456789ab oak mar20 U]}
    - put: [6f1c2a34-9b7d-4e55-8a01-0123456789ab elm mar10 U]
      rows: [oak mar01 mar10 0, elm mar10 mar20 0, oak mar20 ~ 1]
    - {do: show j 6f1c2a34-9b7d-4e55-8a01-0123456789ab, says: elm}

long_text_dates_and_big_numbers_are_keys:
  like: dated
  tables: {stg: "label $text, day_ date, big bigint, name varchar(9), ts $time"}
  job: {key: [label, day_, big]}
  except: {virtuoso: it cannot compare long text}
  show: big, name, valid_to
  steps:
    - {put: [x jan01 9007199254740993 oak mar01, x jan01 9007199254740992 oak mar01, x jan01 9007199254740992 oak mar09]}
    - put: [x jan01 9007199254740992 elm mar05]
      rows: [9007199254740993 oak ~, 9007199254740992 oak mar05, 9007199254740992 elm mar09, 9007199254740992 oak ~]

a_zero_date_is_a_value_like_another:
  like: undated
  tables: {stg: "id int, born date"}
  only: {mariadb: only there are zero dates allowed by default}
  steps:
    - {put: [1 0000-00-00, 2 ~], at: mar01, counts: {new: 2}}
    - {put: [1 ~, 2 0000-00-00], at: mar02, counts: {changed: 2}}

a_zero_date_is_no_time:
  like: dated
  job: {target: {precision: second}}
  only: {mariadb: only there are zero dates allowed by default}
  steps:
    - {put: [1 oak mar01, 2 elm 2024-00-05], exit: 3, says: [ts, id=2]}
    - {job: {on_bad_row: reject}, put: [1 oak mar01, 2 elm 0000-00-00], counts: {new: 1, rejected: 1}}

a_zero_instant_is_no_time:
  like: dated
  tables: {stg: "id int, name varchar(20), ts timestamp NULL"}
  job: {timezone: Europe/Berlin}
  only: {mariadb: only there are zero dates allowed by default}
  steps:
    - {put: [1 oak mar01, 2 elm 0000-00-00], exit: 3, says: [ts, id=2]}

dollar_quotes_in_a_name_stay_text:
  tables: {'"in$$"': "id int, name varchar(20)"}
  only: {postgres: it quotes code with dollars}
  job: {source: {table: in$$, after_load: delete}, target: out$$scdd$, key: id}
  target: '"out$$scdd$"'
  show: id, name
  steps:
    - {put: {'"in$$"': [1 oak]}, at: mar01, rows: [1 oak], ask: {'SELECT id FROM "in$$"': []}}

awkward_names_and_values_stay_text:
  tables:
    '"from"': '"where" int, "Price in €?" varchar(40), "o''clock {{x}}" varchar(40), "a""b`c" int, "50%s;--" int'
  job:
    source: from
    target: {table: table, valid_from: "since when", current_flag: {column: "ok?", current: "o'k", expired: 'not\'}}
    key: where
  target: '"table"'
  show: '"where", "Price in €?", "o''clock {{x}}", "a""b`c", "since when", "ok?"'
  then_undo: true
  steps:
    - {put: {'"from"': ["1 \"x'); DROP TABLE t; --\" '北京 🐘' 5 6"]}, at: mar01}
    - put: {'"from"': ["1 '{{key}} ? %s' 'back\\slash' 5 6"]}
      at: mar02
      rows: ["1 \"x'); DROP TABLE t; --\" '北京 🐘' 5 mar01 'not\\'", "1 '{{key}} ? %s' 'back\\slash' 5 mar02 \"o'k\""]
    - {do: show j 1, says: ["北京 🐘", "Price in €?"]}
    - {do: verify j}

text_from_the_job_file_keeps_its_accents:
  like: feed
  tables: {stg: "id int, name varchar(20), ts $time, op varchar(20)"}
  job:
    source: {where: "name <> '🚫'", deleted_when: {in: [gelöscht, "it's gone"]}}
    target: {current_flag: {column: is_current, current: ✓, expired: 😴}}
  steps:
    - put: [1 é mar01 neu, 1 🚫 mar02 neu, 1 x mar03 gelöscht, 1 è mar04 neu, "1 x mar05 \"it's gone\"", 1 ê mar06 neu]
      rows: [é mar01 mar03 😴, è mar04 mar05 😴, ê mar06 ~ ✓]

a_users_columns_may_have_scdds_own_names:
  like: feed
  tables:
    stg: "id int, scd_row_type int, scdd_id int, scdd_key int, scdd_run int, scdd_time int, scdd_row int, run_id int,
      row_id int, c1 int, k1 int, ts $time, op char(1)"
  show: scd_row_type, scdd_id, scdd_key, scdd_run, scdd_time, scdd_row, run_id, row_id, c1, k1, valid_from
  then_undo: true
  steps:
    - {put: [1 1 2 3 4 5 6 7 8 9 10 mar01 U, 1 1 2 3 4 5 6 7 8 9 10 mar09 U]}
    - put: [1 0 2 3 4 5 6 7 8 9 10 mar05 U]
      do: plan j --rows
      counts: {scd_row_type: 6, indicator: L}
    - rows: [1 2 3 4 5 6 7 8 9 10 mar01, 0 2 3 4 5 6 7 8 9 10 mar05, 1 2 3 4 5 6 7 8 9 10 mar09]

a_key_may_have_one_of_scdds_own_names:
  like: snapshot
  tables: {stg: "scd_row_type int, name varchar(9)"}
  job: {key: scd_row_type}
  steps:
    - {put: [0 oak, 2 elm], at: mar01}
    - {put: [0 ash], at: mar02, show: "scd_row_type, name, valid_to", rows: [0 oak mar02, 0 ash ~, 2 elm mar02]}

source_columns_named_like_the_targets_own_are_ignored:
  like: undated
  tables: {stg: "id int, name varchar(20), scd_id int, valid_from date, VALID_TO date, is_current int"}
  steps:
    - {put: [1 oak 9 2001-01-01 2002-01-01 0, 2 elm 9 ~ ~ ~], at: mar01}
    - {put: [1 oak 8 2003-01-01 ~ 1], at: mar02, rows: [1 oak mar01 ~ 1, 2 elm mar01 ~ 1]}

changed_at_may_be_named_valid_from:
  like: undated
  tables: {stg: "id int, name varchar(20), valid_from $time"}
  job: {source: {changed_at: valid_from}}
  steps:
    - {put: [1 oak mar01, 1 elm mar05], rows: [1 oak mar01 mar05 0, 1 elm mar05 ~ 1]}

names_match_in_any_letter_case:
  like: undated
  tables:
    stg: null
    '"Stg"': '"ID" int, "Name" varchar(20), "Seen" $time'
    '"DIM"': '"Scd_Id" $identity, "Id" int, "NAME" varchar(20), "Valid_From" $time, "VALID_TO" $time, "Is_Current" int'
  job: {source: {table: STG, changed_at: seen}, key: iD, track: name}
  target: '"DIM"'
  show: '"Id", "NAME", "Valid_From", "VALID_TO", "Is_Current"'
  steps:
    - {put: {'"Stg"': [1 oak mar01, 1 oak mar09]}}
    - job: {target: {table: Dim}}
      put: {'"Stg"': [1 elm mar05]}
      rows: [1 oak mar01 mar05 0, 1 elm mar05 mar09 0, 1 oak mar09 ~ 1]

an_exact_name_wins_and_an_ambiguous_one_is_refused:
  like: looking
  tables: {stg: 'id int, "name" varchar(9), "NAME" varchar(9)'}
  job: {ignore: NAME}
  only: {postgres: the others have no columns that differ only in case}
  steps:
    - {put: [1 lower upper], at: mar01, rows: [1 lower mar01 ~ 1]}
    - {job: {ignore: Name}, exit: 2, says: Name}

an_underscore_in_a_name_is_no_wildcard:
  like: looking
  tables: {stg: null, st_g: "id int, name varchar(20)", stxg: "id int, other int", dxm: "id int, other int"}
  job: {source: {table: st_g}, target: {table: d_m}}
  steps:
    - {put: {st_g: [1 oak]}, at: mar01, rows: [1 oak mar01 ~ 1]}

the_longest_names_work:
  like: dated
  tables: {stg: "id int, a_column_whose_name_takes_up_all_sixty_three_letters_of_a_name_ int, ts $time"}
  job: {target: {table: a_target_whose_name_takes_up_all_sixty_three_letters_of_a_name_}}
  then_undo: true
  steps:
    - {put: [1 5 mar01, 1 5 mar09]}
    - {put: [1 6 mar05], show: "valid_from", rows: [mar01, mar05, mar09]}
