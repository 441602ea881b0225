# Sources large enough for scdd to change how it joins: by hashing, and to closed versions too.

a_large_feed_that_is_never_cleared:
  like: dated
  tables:
    stg: "id varchar(9), name varchar(20), n int, ts $time"
    ten: "d int, c varchar(1)"
  except: {virtuoso: the ways of joining that it tries are not used there}
  steps:
    - put: {ten: [0 a, 1 b, 2 c, 3 d, 4 e, 5 f, 6 g, 7 h, 8 i, 9 j]}
    - sql:
        - mariadb mysql: "INSERT INTO stg SELECT concat(x.c, y.c, z.c), v.c, NULL, '2024-03-01' + INTERVAL v.d DAY
            FROM ten x, ten y, ten z, ten v WHERE v.d < 3"
          postgres: "INSERT INTO stg SELECT x.c || y.c || z.c, v.c, NULL, DATE '2024-03-01' + v.d
            FROM ten x, ten y, ten z, ten v WHERE v.d < 3"
          else: "INSERT INTO stg SELECT x.c || y.c || z.c, v.c, NULL, date('2024-03-01', v.d || ' days')
            FROM ten x, ten y, ten z, ten v WHERE v.d < 3"
      counts: {read: 3000, new: 1000, changed: 2000}
    - add: [abc c ~ mar09, abd C ~ mar09, abe x ~ mar02T12:00:00, new a ~ mar09]
      counts: {read: 3004, unchanged: 3001, changed: 1, late: 1, new: 1}
    - add: [abc x ~ mar05]
      counts: {read: 3005, unchanged: 3004, late: 1}
      ask:
        "SELECT name, valid_from FROM dim WHERE id = 'abc'": [a mar01, b mar02, c mar03, x mar05, c mar09]
        "SELECT count(*), count(valid_to) FROM dim": [3005 2004]
    - {add: [abf x ~ mar02], exit: 3, says: abf}

a_large_snapshot:
  like: snapshot
  tables:
    stg: "id int, name varchar(20)"
    ten: "d int"
  except: {virtuoso: the ways of joining that it tries are not used there}
  steps:
    - put: {ten: ["0", "1", "2", "3", "4", "5", "6", "7", "8", "9"]}
    - sql: ["INSERT INTO stg SELECT w.d * 1000 + x.d * 100 + y.d * 10 + z.d, NULL FROM ten w, ten x, ten y, ten z WHERE w.d < 3"]
      at: mar01
      counts: {new: 3000}
    - sql: ["UPDATE stg SET name = '' WHERE id < 7", "DELETE FROM stg WHERE id > 2994"]
      at: mar02
      counts: {read: 2995, unchanged: 2988, changed: 7, deleted: 5}
    - {add: [77 oak], at: mar03, exit: 3, says: id=77}

a_census_finds_missing_keys_at_the_edges_of_its_blocks:
  like: snapshot
  tables: {stg: "id bigint, name varchar(20)"}
  only: {postgres: only there is one taken}
  then_undo: true
  steps:
    - put: [-9223372036854775808 oak, -65 oak, -64 oak, -1 oak, 0 oak, 63 oak, 64 oak, 9223372036854775807 oak]
      at: mar01
      env: {SCDD_STRATEGY: scan census}
    - put: [-65 oak, 0 elm, 64 oak, 127 ash]
      at: mar02
      do: run --verbose
      says: take_census
      never_says: find_kept_repeats
      counts: {unchanged: 2, changed: 1, new: 1, deleted: 5}
      ask: {SELECT id FROM dim WHERE valid_to IS NULL: ["-65", "0", "64", "127"]}
    - put: [-9223372036854775808 elm, -1 elm, 0 elm, 0 elm, 63 elm, 64 oak, 127 ash]
      at: mar03
      counts: {unchanged: 4, new: 3, deleted: 1}

a_census_notices_a_known_row_that_hides_another:
  like: snapshot
  only: {postgres: only there is one taken}
  steps:
    - {put: [1 oak, 2 oak], at: mar01, env: {SCDD_STRATEGY: scan census}}
    - {put: [1 elm, 2 oak], at: mar02}
    - {put: [1 elm, 1 ash, 2 oak], at: mar03, exit: 3, says: id=1}
    - sql: ["INSERT INTO dim (id, name, valid_from, is_current) VALUES (1, 'ash', '2024-03-03', TRUE)"]
      put: [1 elm, 2 oak]
      at: mar04
      exit: 3
      says: [id=1, two current]

a_very_large_table_is_counted_as_it_is_joined:
  like: dated
  only: {mariadb: only there can a join count}
  except: {merge rebuild: "it does not depend on `apply`"}
  steps:
    - sql:
        - "INSERT INTO stg SELECT seq, 'oak', '2024-03-01' FROM seq_1_to_30000"
        - "ANALYZE TABLE stg"
      counts: {read: 30000, new: 30000}
      once: true
    - sql: ["UPDATE stg SET name = 'elm', ts = '2024-03-02' WHERE id <= 3", "INSERT INTO stg VALUES (0, 'ash', '2024-03-02')"]
      counts: {read: 30001, unchanged: 29997, changed: 3, new: 1}
      once: true

a_source_that_is_small_beside_the_target_is_looked_up:
  like: dated
  tables:
    dim: "scd_id $identity, id int, name varchar(20), valid_from $time, valid_to $time, is_current int"
  only: {mariadb postgres: they can count to sixty thousand in one statement}
  except: {merge rebuild: "it does not depend on `apply`"}
  steps:
    - sql:
        - mariadb: "INSERT INTO dim (id, name, valid_from, is_current) SELECT seq, 'oak', '2024-03-01', 1 FROM seq_1_to_60000"
          postgres: "INSERT INTO dim (id, name, valid_from, is_current) SELECT generate_series(1, 60000), 'oak', '2024-03-01', 1"
        - CREATE INDEX dim_by_key ON dim (id)
        - {mariadb: ANALYZE TABLE dim, postgres: ANALYZE dim}
        - "UPDATE dim SET valid_to = '2024-03-02', is_current = 0 WHERE id = 9"
        - INSERT INTO stg SELECT id, name, valid_from FROM dim WHERE id BETWEEN 10 AND 2009
      add: [1 elm mar05, 9 elm mar05, 0 elm mar05]
      counts: {read: 2003, unchanged: 2000, changed: 1, new: 2}
      ask: {SELECT count(*) FROM scdd_memory_dim: [0]}
      once: true
    - sql: ["INSERT INTO dim (id, name, valid_from, is_current) VALUES (77, 'ash', '2024-02-01', 1)"]
      exit: 3
      says: [id=77, two current]

a_row_that_one_of_two_current_versions_shows_does_not_close_the_other:
  like: dated
  tables:
    dim: "scd_id $identity, id int, name varchar(20), valid_from $time, valid_to $time, is_current int"
    ten: "d int"
  except: {virtuoso: the ways of joining that it tries are not used there, merge rebuild: "it does not depend on `apply`"}
  steps:
    - put: {ten: ["0", "1", "2", "3", "4", "5", "6", "7", "8", "9"], stg: [0 oak mar10]}
    - sql: ["INSERT INTO stg SELECT w.d * 1000 + x.d * 100 + y.d * 10 + z.d + 1, 'oak', s.ts
        FROM stg s, ten w, ten x, ten y, ten z WHERE w.d < 3"]
      counts: {new: 3000}
    # The second version starts before, and then after, the newest row that scdd has seen.
    - sql: ["INSERT INTO dim (id, name, valid_from, is_current) VALUES (7, 'ash', '2024-03-01 00:00:00', 1)"]
      exit: 3
      says: [id=7, two current]
    - sql:
        - "UPDATE dim SET valid_from = '2024-03-20 00:00:00' WHERE name = 'ash'"
        - DELETE FROM stg WHERE id = 7
      add: [7 ash mar20]
      exit: 3
      says: [id=7, two current]

a_chain_of_new_rows_still_meets_its_keys_other_versions:
  like: feed
  except: {virtuoso: it cannot chain, merge rebuild: "it does not depend on `apply`"}
  steps:
    - {put: [1 oak mar01 U, 2 oak mar01 U, 3 oak mar01 U], env: {SCDD_STRATEGY: chain_in_join chain keep_new}}
    - {put: [1 ~ mar05 D, 2 elm mar05 U]}
    - put: [1 ash mar03 U, 1 elm mar06 U, 1 fir mar07 U, 3 elm mar06 U, 3 fir mar07 U]
      env: {SCDD_STRATEGY: chain_in_join chain keep_new}
      ask:
        "SELECT name, valid_from, valid_to FROM dim WHERE id = 1": [oak mar01 mar03, ash mar03 mar05, elm mar06 mar07, fir mar07 ~]
    - sql: [ "DELETE FROM dim WHERE id = 2", "UPDATE dim SET id = 3 WHERE id = 1 AND name = 'fir'" ]
      put: [3 ash mar08 U, 3 oak mar09 U]
      env: {SCDD_STRATEGY: chain_in_join chain keep_new}
      exit: 3
      says: id=3

an_index_on_the_flag_is_used_only_while_every_flag_is_right:
  like: dated
  tables:
    dim: "scd_id $identity, id int, name varchar(20), valid_from $time, valid_to $time, is_current int"
  only: {sqlite: the others join by hashing}
  steps:
    - sql:
        - CREATE INDEX by_flag ON dim (id, is_current)
        - "WITH RECURSIVE n(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM n WHERE id < 3000)
          INSERT INTO stg SELECT id, 'oak', '2024-03-02 00:00:00' FROM n"
        - INSERT INTO dim (id, name, valid_from, valid_to, is_current) SELECT id, 'elm', '2024-03-01 00:00:00', ts, 0 FROM stg
        - INSERT INTO dim (id, name, valid_from, is_current) SELECT id, name, ts, 1 FROM stg
        - "UPDATE stg SET name = 'ash', ts = '2024-03-03 00:00:00' WHERE id = 5"
      do: run --verbose
      says: sample_unflagged
      counts: {unchanged: 2999, changed: 1}
      once: true
    - sql:
        - UPDATE dim SET is_current = 0 WHERE id = 6
        - "UPDATE stg SET name = 'ash', ts = '2024-03-04 00:00:00' WHERE id = 6"
      counts: {unchanged: 2999, changed: 1}
      ask: {SELECT count(*) FROM dim WHERE id = 6 AND valid_to IS NULL: [1]}
    - sql:
        - UPDATE dim SET is_current = valid_to IS NULL
        - "UPDATE dim SET valid_to = '2024-03-03 00:00:00' WHERE id = 8 AND is_current = 1"
        - "UPDATE stg SET ts = '2024-03-05 00:00:00' WHERE id = 8"
      ask: {SELECT count(*) FROM dim WHERE id = 8 AND valid_to IS NULL: [1]}
    - sql: [UPDATE dim SET is_current = valid_to IS NULL, UPDATE dim SET valid_to = NULL WHERE id = 7]
      exit: 3
      says: [id=7, two current]

a_small_source_needs_only_its_own_flags_to_be_right:
  like: dated
  tables:
    dim: "scd_id $identity, id int, name varchar(20), valid_from $time, valid_to $time, is_current int"
  only: {sqlite: the others join by hashing}
  steps:
    - {sql: ["CREATE INDEX by_flag ON dim (id, is_current)"], put: [1 oak mar01, 2 oak mar01, 3 oak mar01]}
    - sql: [UPDATE dim SET is_current = 0 WHERE id = 2]
      put: [1 elm mar02]
      env: {SCDD_STRATEGY: lookup flag source_keys}
      do: run --verbose
      says: "find_wrong_flag, aside"
      counts: {changed: 1}
      once: true
    - put: [2 elm mar03]
      env: {SCDD_STRATEGY: lookup flag source_keys}
      counts: {changed: 1}
      ask: {SELECT count(*) FROM dim WHERE id = 2 AND valid_to IS NULL: [1]}
    - sql: [UPDATE dim SET valid_to = NULL WHERE id = 1]
      put: [1 ash mar04]
      env: {SCDD_STRATEGY: lookup flag source_keys}
      exit: 3
      says: [id=1, two current]

a_large_source_in_no_order_is_sorted_before_its_keys_are_looked_up:
  like: dated
  only: {sqlite: the others join by hashing}
  except: {merge rebuild: "it does not depend on `apply`"}
  steps:
    - sql: "WITH RECURSIVE n(id) AS (SELECT 1 UNION ALL SELECT id + 1 FROM n WHERE id < 20010)
        INSERT INTO stg SELECT id * 7919 % 20011, 'oak', '2024-03-02 00:00:00' FROM n"
      counts: {new: 20010}
      once: true
    - sql: "UPDATE stg SET name = 'ash', ts = '2024-03-03 00:00:00' WHERE id <= 5"
      counts: {unchanged: 20005, changed: 5}
      ask: {"SELECT id FROM dim WHERE name = 'ash' AND scd_id = 20010 + id": [1, 2, 3, 4, 5]}
      once: true

a_bad_row_of_a_key_with_two_current_versions_counts_once:
  like: dated
  job: {on_bad_row: reject}
  steps:
    - put: [1 oak mar01]
    - sql: ["INSERT INTO dim (id, name, valid_from, is_current) SELECT id, 'ash', valid_from, is_current FROM dim"]
      put: [1 elm ~]
      counts: {read: 1, rejected: 1}
      ask: {SELECT count(*) FROM dim WHERE valid_to IS NULL: [2]}

a_long_history_is_read_through_its_index_of_current_versions:
  like: dated
  tables: {ten: "d int"}
  only: {mariadb: only there is an index forced}
  except: {merge rebuild: "it does not depend on `apply`"}
  steps:
    - put: {ten: ["0", "1", "2", "3", "4", "5", "6", "7", "8", "9"]}
    - sql:
        - "INSERT INTO dim (id, name, valid_from, valid_to, is_current)
          SELECT w.d * 1000 + x.d * 100 + y.d * 10 + z.d, v.d, '2024-03-01' + INTERVAL v.d DAY,
              IF(v.d < 9, '2024-03-02' + INTERVAL v.d DAY, NULL), v.d = 9
          FROM ten v, ten w, ten x, ten y, ten z WHERE w.d < 2"
        - INSERT INTO stg SELECT id, name, valid_from FROM dim WHERE is_current
        - ANALYZE TABLE dim
      do: sql j --explain
      plain: true
      says: FORCE INDEX
    - add: [7 elm mar20, 2000 elm mar20]
      counts: {read: 2002, unchanged: 2000, changed: 1, new: 1}
    - sql: ["ALTER TABLE dim MODIFY valid_to timestamp(6) NULL", ANALYZE TABLE dim]
      add: [8 elm mar21]
      counts: {read: 2003, unchanged: 2002, changed: 1}
    - sql: ["ALTER TABLE dim MODIFY valid_from date, MODIFY valid_to date", ANALYZE TABLE dim]
      add: [9 elm mar22]
      counts: {read: 2004, unchanged: 2003, changed: 1}
      ask: {"SELECT count(*), count(valid_to) FROM dim": [20004 18003]}

a_source_that_outgrows_the_join_buffer_is_joined_by_lookups:
  like: dated
  tables: {ten: "d int"}
  only: {mariadb: only there does a hash join read its table once for each buffer}
  except: {merge rebuild: "it does not depend on `apply`"}
  steps:
    - put: {ten: ["0", "1", "2", "3", "4", "5", "6", "7", "8", "9"]}
    - add: [7 ash mar01]
      counts: {new: 1}
    - sql:
        - "INSERT INTO stg SELECT w.d * 1000 + x.d * 100 + y.d * 10 + z.d, 'oak', '2024-03-02'
          FROM ten w, ten x, ten y, ten z WHERE w.d < 3"
        - ALTER TABLE dim ADD notes longtext
        - ANALYZE TABLE dim
      do: sql j --explain
      plain: true
      says: USE INDEX ()
    - sql: ["UPDATE dim SET notes = REPEAT('x', 4000000)", ANALYZE TABLE dim]
      do: sql j --explain
      plain: true
      never_says: USE INDEX ()
    - counts: {read: 3001, unchanged: 1, changed: 1, new: 2999}

a_key_that_cannot_be_hashed_is_joined_by_lookups:
  like: snapshot
  tables: {stg: "id text, name varchar(20)", ten: "d int"}
  only: {mariadb: only there do all such keys have one hash}
  except: {merge rebuild: "it does not depend on `apply`"}
  steps:
    - put: {ten: ["0", "1", "2", "3", "4", "5", "6", "7", "8", "9"]}
    - sql: ["INSERT INTO stg SELECT concat(w.d, x.d, y.d, z.d), 'oak' FROM ten w, ten x, ten y, ten z WHERE w.d < 3"]
      at: mar01
      counts: {new: 3000}
    - {do: sql j --explain, plain: true, says: scdd_present, never_says: USE INDEX ()}
    - sql: ["UPDATE stg SET name = 'elm' WHERE id = '0007'", "DELETE FROM stg WHERE id = '0008'"]
      at: mar02
      counts: {unchanged: 2998, changed: 1, deleted: 1}

a_table_that_has_outgrown_its_statistics_is_analysed_again:
  like: dated
  tables: {ten: "d int"}
  only: {sqlite: nothing else renews its statistics}
  except: {merge rebuild: "it does not depend on `apply`"}
  steps:
    - put: {ten: ["0", "1", "2", "3", "4", "5", "6", "7", "8", "9"], stg: [5000 oak mar01]}
      counts: {new: 1}
    - sql:
        - ANALYZE
        - "INSERT INTO stg SELECT w.d * 1000 + x.d * 100 + y.d * 10 + z.d, 'oak', '2024-03-02 00:00:00'
          FROM ten w, ten x, ten y, ten z WHERE w.d < 3"
      counts: {new: 3000, unchanged: 1}
      ask: {"SELECT max(CAST(stat AS INTEGER)) FROM sqlite_stat1 WHERE tbl = 'dim'": [3001]}
    - sql: ["UPDATE sqlite_stat1 SET stat = '2 1 1' WHERE tbl = 'dim'"]
      add: [7 elm mar03]
      counts: {changed: 1, unchanged: 3001}
      ask: {"SELECT max(CAST(stat AS INTEGER)) FROM sqlite_stat1 WHERE tbl = 'dim'": [3001]}

a_new_key_of_nothing_but_nulls_passes_the_filter:
  like: undated
  steps:
    - {put: [1 oak], at: mar01, env: {SCDD_STRATEGY: filter}}
    - {put: [1 oak, 2 ~], at: mar02, counts: {new: 1, unchanged: 1}, rows: [1 oak mar01 ~ 1, 2 ~ mar02 ~ 1]}

a_first_load_counts_on_from_the_keys_that_were_issued:
  like: dated
  tables:
    stg: "id int, name varchar(20), ts timestamp"
    dim: "scd_id integer PRIMARY KEY, id int, name varchar(20), valid_from timestamp, valid_to timestamp, is_current int"
  only: {sqlite: only there does a plain primary key fill itself}
  steps:
    - sql: "INSERT INTO stg VALUES (7, 'oak', '2024-03-01 00:00:00'), (5, 'elm', '2024-03-02 00:00:00'),
        (6, 'ash', '2024-03-03 00:00:00')"
      env: {SCDD_STRATEGY: bulk}
      ask: {"SELECT scd_id, id FROM dim": [1 7, 2 5, 3 6]}
      once: true
    - {do: undo j, rows: []}
    - counts: {new: 3}
      ask: {"SELECT scd_id, id FROM dim": [4 7, 5 5, 6 6]}
    - add: [8 fir mar04]
      ask: {"SELECT scd_id FROM dim WHERE id = 8": [7]}

a_first_load_numbers_a_table_without_rowid:
  like: dated
  only: {sqlite: only there are such tables}
  tables: {stg: "id int, name varchar(20), ts timestamp", dim: ""}
  steps:
    - sql:
        - "CREATE TABLE dim (scd_id integer PRIMARY KEY, id int, name varchar(20), valid_from timestamp,
          valid_to timestamp, is_current int) WITHOUT ROWID"
      put: [7 oak mar01, 5 elm mar02]
      env: {SCDD_STRATEGY: bulk}
      ask: {"SELECT scd_id, id FROM dim": [1 7, 2 5]}

a_first_load_reads_the_times_unless_all_are_in_whole_seconds:
  like: dated
  tables: {stg: "id int, name varchar(20), ts timestamp"}
  job: {target: {valid_to: {column: valid_to, open: "2050-12-31 23:59:59"}}}
  only: {sqlite: only there are times text}
  steps:
    - sql: "INSERT INTO stg VALUES (1, 'oak', '2024-03-01 09:30:00'), (2, 'elm', '2024-02-30 00:00:00')"
      env: {SCDD_STRATEGY: bulk}
      exit: 3
      says: id=2
    - {sql: "UPDATE stg SET ts = '2050-12-31 23:59:59' WHERE id = 2", exit: 3, says: id=2}
    - {sql: "UPDATE stg SET ts = 20240301 WHERE id = 2", exit: 3, says: id=2}
    - {sql: "UPDATE stg SET ts = NULL WHERE id = 2", exit: 3, says: id=2}
    - {sql: "UPDATE stg SET ts = 'yesterday' WHERE id = 2", exit: 3, says: id=2}
    - sql: "UPDATE stg SET ts = '2024-03-02T10:00:00.25+01:00' WHERE id = 2"
      ask: {"SELECT id FROM dim WHERE valid_from IN ('2024-03-01 09:30:00', '2024-03-02 09:00:00.250')": [1, 2]}
      once: true
    - {do: undo j, rows: []}
    - sql: "UPDATE stg SET ts = '2024-03-02 10:00:00' WHERE id = 2"
      ask:
        "SELECT d.id FROM dim d JOIN stg s ON s.ts = d.valid_from WHERE valid_to = '2050-12-31 23:59:59'": [1, 2]

a_replay_with_a_null_order_changes_nothing_in_a_hash_join:
  like: dated
  tables: {stg: "id int, name varchar(20), ts $time, place decimal(9,0)"}
  job: {source: {order_by: place}}
  only: {mariadb: its hash join misses a NULL of some types}
  steps:
    - put: [1 oak mar01 ~, 2 oak mar01 ~, 2 oak mar02 ~, 3 oak mar01 1, 3 elm mar01 2]
    - env: {SCDD_STRATEGY: scan}
      counts: {read: 5, unchanged: 5, written: 0}
      ask: {SELECT count(*) FROM scdd_memory_dim: [5]}

a_replay_is_known_by_its_text_order:
  like: dated
  tables: {stg: "id int, name varchar(20), ts $time, place varchar(20)"}
  job: {source: {order_by: place}}
  steps:
    - put: [1 oak mar01 a, 1 elm mar01 b, 2 oak mar01 ~]
      rows: [1 elm mar01 ~ 1, 2 oak mar01 ~ 1]
    - env: {SCDD_STRATEGY: scan}
      counts: {read: 3, unchanged: 3, written: 0}
    - add: [1 oak mar01 c]
      env: {SCDD_STRATEGY: lookup}
      rows: [1 oak mar01 ~ 1, 2 oak mar01 ~ 1]

an_order_column_may_become_a_long_text:
  like: dated
  tables: {stg: "id int, name varchar(20), ts $time, place int"}
  job: {source: {order_by: place}}
  only: {mariadb mysql: they cannot index all of a long text}
  steps:
    - put: [1 oak mar01 1, 1 elm mar01 2]
    - sql: ALTER TABLE stg MODIFY place varchar(2000)
      counts: {read: 2, unchanged: 2}
    - sql: ALTER TABLE stg MODIFY place text
      add: [1 ash mar01 3]
      rows: [1 ash mar01 ~ 1]

an_index_that_is_switched_off_is_not_named:
  like: dated
  only: {mariadb mysql: scdd tells them which index to use}
  steps:
    - put: [1 oak mar01]
    - sql:
        - mariadb: ALTER TABLE dim ALTER INDEX ix_dim_current IGNORED
          mysql: ALTER TABLE dim ALTER INDEX ix_dim_current INVISIBLE
      put: [1 elm mar02]
      rows: [1 oak mar01 mar02 0, 1 elm mar02 ~ 1]
