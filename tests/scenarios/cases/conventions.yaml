# Targets with their own names, ends, flags, ticks and surrogate keys.

a_table_with_every_convention_of_its_own:
  tables:
    stg: "item_no int NOT NULL, title varchar(40), cost decimal(7,2), edited $second, made_on $second"
    dim: "ITEM_SK $identity, ITEM_NO int NOT NULL, TITLE varchar(40), COST decimal(9,2), EDITED $second,
      FROM_TS $second, TO_TS $second, LIVE_YN char(1), MADE_ON $second, TOUCHED_ON $second"
  job:
    source: {table: stg, changed_at: edited}
    target:
      table: dim
      surrogate_key: item_sk
      valid_from: from_ts
      valid_to: {column: to_ts, open: 2099-12-31}
      current_flag: {column: live_yn, current: Y, expired: N}
      row_inserted_at: made_on
      row_updated_at: touched_on
    key: item_no
    track: [title, cost]
  show: item_no, cost, edited, from_ts, to_ts, live_yn, made_on, touched_on
  then_undo: true
  steps:
    - {put: [10 Kettle 34.9 mar01 2001-01-01, 20 Lamp 21.5 mar02 2001-01-01], at: mar03, counts: {new: 2}}
    - put: [10 Kettle 29.9 apr01 2001-01-01, 20 Lamp 21.5 apr01 2001-01-01, 30 Mug 4 apr02 2001-01-01]
      at: apr03
      counts: {read: 3, changed: 1, unchanged: 1, new: 1}
      rows:
        - 10 34.9 mar01 mar01 apr01 N mar03 apr03
        - 10 29.9 apr01 apr01 2099-12-31 Y apr03 apr03
        - 20 21.5 mar02 mar02 2099-12-31 Y mar03 mar03
        - 30 4 apr02 apr02 2099-12-31 Y apr03 apr03
    - {do: verify j}

a_created_table_has_every_column_that_is_named:
  like: feed
  job:
    target:
      surrogate_key: sk
      valid_from: {column: since, first: 1950-01-01}
      valid_to: {column: till, open: 9999-12-31, inclusive: true}
      current_flag: {column: state_, current: current, expired: history}
      deleted_flag: {column: fate, deleted: gone, live: here}
      version_number: nth
      row_inserted_at: born
      row_updated_at: touched
      precision: second
  show: name, since, till, state_, fate, nth, born, touched
  then_undo: true
  steps:
    - {put: [1 oak mar10 U, 1 ~ mar20 D], at: may01}
    - put: [1 elm mar05 U, 1 ash mar25 U]
      at: may02
      rows:
        - elm 1950-01-01 mar09T23:59:59 history here 1 may02 may02
        - oak mar10 mar19T23:59:59 history here 2 may01 may02
        - oak mar20 mar24T23:59:59 history gone 3 may01 may02
        - ash mar25 9999-12-31 current here 4 may02 may02
      ask: {SELECT count(DISTINCT sk) FROM dim: [4]}
    - {do: verify j}

dates_that_end_the_day_before_and_no_surrogate_key:
  like: undated
  tables: {dim: "id int, name varchar(20), start_dt date, end_dt date, active smallint"}
  job: {target: {valid_from: start_dt, valid_to: {column: end_dt, inclusive: true}, current_flag: active}}
  except: {upsert: an upsert needs a unique surrogate key}
  show: "*"
  then_undo: true
  steps:
    - put: {dim: [1 oak jan01 ~ 1, 2 elm jan01 ~ 1, 3 ash jan01 ~ 1], stg: [1 fir, 2 elm, 4 yew]}
      at: mar01T23:59:59
      rows: [1 oak jan01 feb29 0, 1 fir mar01 ~ 1, 2 elm jan01 ~ 1, 3 ash jan01 ~ 1, 4 yew mar01 ~ 1]

no_flag_and_no_surrogate_key_under_late_rows:
  like: feed
  tables: {dim: "id int, name varchar(20), valid_from $time, valid_to $time"}
  except: {upsert: an upsert needs a unique surrogate key}
  show: name, valid_from, valid_to
  then_undo: true
  steps:
    - {put: [1 oak mar10 U, 1 elm mar20 U, 1 ash mar30 U]}
    - {put: [1 elm mar15 U, 1 ~ mar30 D], rows: [oak mar10 mar15, elm mar15 mar30, ash mar30 mar30]}
    - {put: [1 fir mar30 U], rows: [oak mar10 mar15, elm mar15 mar30, fir mar30 ~]}

an_upsert_without_a_unique_surrogate_key_is_refused:
  like: undated
  tables: {dim: "scd_id int, id int, name varchar(20), valid_from $time, valid_to $time"}
  only: {sqlite mariadb mysql: the others have MERGE, merge: it is about merge}
  steps:
    - {put: [1 oak], do: check j, exit: 2, says: merge}
    - {exit: 2, says: merge}

an_upsert_is_refused_where_a_default_fills_the_surrogate_key:
  like: undated
  tables: {dim: ""}
  only: {sqlite mariadb: they have such defaults and no MERGE, merge: it is about merge}
  steps:
    - sql:
        - sqlite: CREATE TABLE dim (scd_id text DEFAULT (hex(randomblob(8))) PRIMARY KEY, id int, name text, valid_from date, valid_to date)
          mariadb: CREATE TABLE dim (scd_id char(36) DEFAULT uuid() PRIMARY KEY, id int, name text, valid_from date, valid_to date)
      put: [1 oak]
      exit: 2
      says: [merge, scd_id, default]

merge_works_under_a_second_unique_index:
  like: undated
  tables: {dim: "scd_id $identity, id int, name varchar(20), valid_from $time, valid_to $time, UNIQUE (id, valid_from)"}
  only: {mariadb mysql: their upsert answers to any unique index, merge: it is about merge}
  steps:
    - {put: [1 oak], at: mar01}
    - {put: [1 elm], at: mar02, rows: [1 oak mar01 mar02, 1 elm mar02 ~], show: "id, name, valid_from, valid_to"}

a_rebuild_is_refused_under_a_foreign_key:
  like: existing
  tables: {fact: "sk bigint, FOREIGN KEY (sk) REFERENCES dim (scd_id) ON DELETE CASCADE"}
  only: {rebuild: it is about rebuild}
  steps:
    - sql: &a_fact_points_at_oak
        - INSERT INTO dim (id, name, valid_from, is_current) VALUES (1, 'oak', 'jan01', 1)
        - INSERT INTO fact SELECT scd_id FROM dim
      put: [1 elm]
      exit: 2
      says: [rebuild, fact]
      ask: {SELECT count(*) FROM fact: [1]}

facts_that_point_at_versions_keep_them:
  like: existing
  tables: {fact: "sk bigint, FOREIGN KEY (sk) REFERENCES dim (scd_id) ON DELETE CASCADE"}
  except: {rebuild: it is refused under a foreign key}
  steps:
    - sql: *a_fact_points_at_oak
      put: [1 elm]
      at: mar01
      ask: {"SELECT name, valid_to FROM dim, fact WHERE sk = scd_id": [oak mar01]}

a_unique_index_on_key_and_end_is_never_broken_on_the_way:
  like: feed
  tables:
    dim: "scd_id $identity, id int, name varchar(20), valid_from $time, valid_to $time, UNIQUE (id, valid_to),
      UNIQUE (id, valid_from)"
  job: {target: {valid_to: {open: 2099-01-01}}}
  show: name, valid_from, valid_to
  then_undo: true
  steps:
    - {put: [1 oak mar10 U]}
    - {put: [1 elm mar20 U]}
    - {put: [1 ash mar15 U], rows: [oak mar10 mar15, ash mar15 mar20, elm mar20 2099-01-01]}

a_primary_key_of_key_and_start_serves_without_a_surrogate_key:
  like: feed
  tables: {dim: "id int NOT NULL, name varchar(20), valid_from $time NOT NULL, valid_to $time, PRIMARY KEY (id, valid_from)"}
  except: {upsert: an upsert needs a unique surrogate key}
  show: name, valid_from, valid_to
  then_undo: true
  steps:
    - {put: [1 oak mar10 U, 1 elm mar20 U]}
    - {put: [1 elm mar15 U, 1 ash mar20 U], rows: [oak mar10 mar15, elm mar15 mar20, ash mar20 ~]}

null_and_any_time_past_open_are_read_as_open:
  like: existing
  job: {target: {valid_to: {open: 2099-12-31}}}
  steps:
    - put:
        dim (id, name, valid_from, valid_to, is_current): [1 oak jan01 ~ 1, 2 oak jan01 2099-12-31 1, 3 oak jan01 9999-12-31 1, 4 oak jan01 ~ 1]
        stg: [1 elm, 2 elm, 3 elm, 4 oak]
      at: mar01
      counts: {changed: 3, unchanged: 1}
      rows: [1 oak jan01 mar01 0, 2 oak jan01 mar01 0, 3 oak jan01 mar01 0, 4 oak jan01 ~ 1,
             1 elm mar01 2099-12-31 1, 2 elm mar01 2099-12-31 1, 3 elm mar01 2099-12-31 1]

an_inclusive_end_is_one_tick_short_at_each_precision:
  like: dated
  job: {target: {valid_to: {inclusive: true}, precision: microsecond}}
  show: id, valid_from, valid_to
  steps:
    - {put: [1 a mar01, 1 b mar02T10:20:30.456789]}
    - {job: {target: {precision: millisecond}}, put: [2 a mar01, 2 b mar02T10:20:30.456789]}
    - {job: {target: {precision: second}}, put: [3 a mar01, 3 b mar02T10:20:30.956789]}
    - job: {target: {precision: day}}
      put: [4 a mar01, 4 b mar02T23:59:59.999999]
      rows:
        - 1 mar01 mar02T10:20:30.456788
        - 1 mar02T10:20:30.456789 ~
        - 2 mar01 mar02T10:20:30.455
        - 2 mar02T10:20:30.456 ~
        - 3 mar01 mar02T10:20:29
        - 3 mar02T10:20:30 ~
        - 4 mar01 mar01
        - 4 mar02 ~

a_created_table_ticks_in_microseconds:
  like: dated
  except: {sqlite: its default tick is the millisecond}
  steps:
    - put: [1 a mar01T00:00:00.000001, 1 b mar01T00:00:00.000002]
      rows: [1 a mar01T00:00:00.000001 mar01T00:00:00.000002 0, 1 b mar01T00:00:00.000002 ~ 1]

sqlite_ticks_in_milliseconds_and_reads_times_as_people_write_them:
  like: dated
  only: {sqlite: only there is a time a text}
  steps:
    - sql: INSERT INTO stg VALUES (1, 'a', 'mar01T09:00:00.9999'), (1, 'b', 'mar01 10:00'), (1, 'c', 'mar02'), (1, 'd', 'mar02T01:00:00Z')
      rows: [1 a mar01T09:00:00.999 mar01T10:00:00 0, 1 b mar01T10:00:00 mar02 0, 1 c mar02 mar02T01:00:00 0, 1 d mar02T01:00:00 ~ 1]
    - {put: [2 a yesterday], exit: 3, says: ts}

a_word_for_the_clocks_time_is_no_time:
  like: dated
  tables: {stg: "id int, name varchar(20), ts varchar(30)"}
  job: {on_bad_row: reject}
  except: {merge rebuild: "it does not depend on `apply`"}
  steps:
    - put: [1 oak mar01, 2 oak now, "3 oak 'Yesterday 10:00'", 4 oak today, 5 oak tomorrow]
      counts: {new: 1, rejected: 4}
      rows: [1 oak mar01 ~ 1]

nor_is_it_a_value_for_a_column_of_times:
  like: dated
  tables:
    stg: "id int, born varchar(30), ts $time"
    dim: "scd_id $identity, id int, born $time, valid_from $time, valid_to $time, is_current int"
  show: id, born
  only: {postgres: only it reads such words as times}
  except: {merge rebuild: "it does not depend on `apply`"}
  steps:
    - {put: [1 feb01 mar01, 2 now mar01], exit: 3, says: [born, id=2]}
    - {job: {on_bad_row: reject}, counts: {new: 1, rejected: 1}, rows: [1 feb01]}

nor_is_it_the_end_of_an_interval:
  like: sources
  tables: {post: "id int, role_ varchar(20), first_day date, last_day varchar(30)"}
  job: {sources: [{table: post, starts_at: first_day, ends_at: last_day}]}
  only: {postgres: only it reads such words as times}
  except: {merge rebuild: "it does not depend on `apply`"}
  steps:
    - {put: {post: [1 cook mar01 mar05, 2 cook mar01 today]}, exit: 3, says: [last_day, id=2]}

times_are_cut_to_the_columns_own_tick:
  like: dated
  tables: {dim: "scd_id $identity, id int, name varchar(20), valid_from $second, valid_to $second, is_current int"}
  except: {sqlite virtuoso: it has no type that stops at the second}
  steps:
    - {put: [1 a mar01T09:00:00.999999], rows: [1 a mar01T09:00:00 ~ 1]}
    - job: {source: {changed_at: null}, ignore: ts}
      put: [1 b ~]
      at: mar01T23:59:59.6
      rows: [1 a mar01T09:00:00 mar01T23:59:59 0, 1 b mar01T23:59:59 ~ 1]

times_before_1970_are_cut_down_too:
  like: dated
  job: {target: {precision: day}}
  steps:
    - put: [1 a 1899-12-31T23:00:00, 1 b 1969-12-31T12:00:00]
      rows: [1 a 1899-12-31 1969-12-31 0, 1 b 1969-12-31 ~ 1]

a_date_column_says_when_a_row_became_true:
  like: dated
  tables: {stg: "id int, name varchar(20), ts date"}
  steps:
    - {put: [1 a mar01]}
    - {put: [1 b mar02], rows: [1 a mar01 mar02 0, 1 b mar02 ~ 1]}

a_boolean_flag_takes_true_and_false:
  like: snapshot
  tables: {dim: "scd_id $identity, id int, name varchar(20), valid_from $time, valid_to $time, is_current $boolean, gone $boolean"}
  job: {target: {deleted_flag: gone}}
  steps:
    - {put: [1 oak, 2 elm], at: mar01}
    - {put: [1 oak], at: mar02, show: "id, is_current, gone", rows: [1 1 0, 2 0 0, 2 1 1]}

a_flag_may_be_upside_down:
  like: existing
  job: {target: {current_flag: {column: is_current, current: 0, expired: 9}}}
  steps:
    - {put: [1 oak], at: mar01}
    - {put: [1 elm], at: mar02, rows: [1 oak mar01 mar02 9, 1 elm mar02 ~ 0]}
    - {do: verify j}

a_number_is_counted_up_and_the_unknown_member_left_alone:
  like: snapshot
  tables: {dim: "sk int PRIMARY KEY, id int, name varchar(20), valid_from $time, valid_to $time"}
  job: {target: {surrogate_key: sk}}
  show: "*"
  then_undo: true
  steps:
    - put: {dim: [-1 ~ unknown ~ ~, 0 ~ none jan01 ~, 500 1 oak jan01 ~], stg: [1 elm]}
      at: mar01
      counts: {changed: 1, deleted: 0}
      rows: [-1 ~ unknown ~ ~, 0 ~ none jan01 ~, 500 1 oak jan01 mar01, 501 1 elm mar01 ~]
    - {add: [2 a, 3 a, 4 a], at: mar02, show: sk, rows: [-1, 0, 500, 501, 502, 503, 504]}
    - {do: verify j}

a_counted_key_is_not_issued_again_after_undo:
  like: undated
  tables: {dim: "scd_id int PRIMARY KEY, id int, name varchar(20), valid_from $time, valid_to $time"}
  show: scd_id, name
  steps:
    - {put: [1 oak], at: mar01, rows: [1 oak]}
    - {put: [1 elm], at: mar02, rows: [1 oak, 2 elm]}
    - {do: undo j, rows: [1 oak]}
    - {at: mar02, ask: {SELECT name FROM dim WHERE scd_id > 2: [elm]}}

an_identity_that_takes_no_values_fills_itself:
  like: undated
  tables:
    dim: "scd_id int GENERATED ALWAYS AS IDENTITY (START WITH 700) PRIMARY KEY, id int, name varchar(20),
      valid_from $time, valid_to $time"
  only: {postgres: GENERATED ALWAYS is its own}
  then_undo: true
  steps:
    - {put: [1 oak], at: mar01}
    - {put: [1 elm], at: mar02, show: "scd_id, name", rows: [700 oak, 701 elm]}

a_sequence_fills_the_surrogate_key:
  like: undated
  tables: {dim: "sk int PRIMARY KEY, id int, name varchar(20), valid_from date, valid_to date"}
  job: {target: {surrogate_key: {column: sk, sequence: next_sk}}}
  only: {mariadb postgres: the others have no sequences}
  except: {odbc: it makes a sequence}
  show: sk, name
  then_undo: true
  steps:
    - {sql: CREATE SEQUENCE next_sk INCREMENT BY 10 START WITH 3000, put: [1 oak], at: mar01, rows: [3000 oak]}
    - {put: [1 elm], at: mar02, rows: [3000 oak, 3010 elm]}
    - {job: {target: {surrogate_key: {sequence: no_such_sequence}}}, put: [1 ash], exit: 2, says: no_such_sequence}

a_default_fills_the_surrogate_key:
  like: undated
  tables: {dim: ""}
  only: {mariadb postgres: the others have no sequences}
  except: {odbc: it makes a sequence, upsert: it cannot leave a key to its default}
  steps:
    - sql:
        - CREATE SEQUENCE next_sk START WITH 3000
        - postgres: CREATE TABLE dim (scd_id int DEFAULT nextval('next_sk') PRIMARY KEY, id int, name varchar(20), valid_from date, valid_to date)
          mariadb: CREATE TABLE dim (scd_id int DEFAULT nextval(next_sk) PRIMARY KEY, id int, name varchar(20), valid_from date, valid_to date)
      put: [1 oak]
      at: mar01
    - {put: [1 elm], at: mar02, show: "scd_id, name", rows: [3000 oak, 3001 elm]}

a_text_surrogate_key_gets_a_uuid:
  like: feed
  tables: {dim: "scd_id varchar(36) NOT NULL PRIMARY KEY, id int, name varchar(20), valid_from $time, valid_to $time, is_current int"}
  then_undo: true
  steps:
    - {put: [1 oak mar01 U, 2 oak mar01 U, 3 oak mar01 U]}
    - put: [1 elm mar05 U, 1 ash mar09 U, 2 elm mar05 U]
      ask:
        SELECT count(DISTINCT scd_id) FROM dim WHERE scd_id LIKE '________-____-____-____-____________': [6]

a_uuid_column_as_surrogate_key_gets_one:
  like: undated
  tables: {dim: "scd_id uuid PRIMARY KEY, id int, name varchar(20), valid_from $time, valid_to $time, is_current int"}
  only: {mariadb postgres: the others have no UUID type}
  then_undo: true
  steps:
    - {put: [1 oak, 2 oak], at: mar01}
    - {put: [1 elm], at: mar02, ask: {SELECT count(DISTINCT scd_id) FROM dim: [3]}}

columns_that_the_job_does_not_load_keep_their_values_or_take_defaults:
  like: undated
  tables:
    dim: "scd_id $identity, id int, name varchar(20), valid_from $time, valid_to $time, steward varchar(9),
      remark varchar(9) DEFAULT 'fresh', rank_ int NOT NULL DEFAULT 5"
  job: {inherit: steward}
  show: id, name, steward, remark, rank_
  then_undo: true
  steps:
    - put: {"dim (id, name, valid_from, steward, remark, rank_)": [1 oak jan01 ada seen 1, 3 fir jan01 bo ~ 2], stg: [1 elm, 2 ash]}
      at: mar01
      rows: [1 oak ada seen 1, 1 elm ada fresh 5, 2 ash ~ fresh 5, 3 fir bo ~ 2]

a_generated_column_is_left_to_the_database:
  like: undated
  tables:
    dim: "scd_id $identity, id int, name varchar(20), valid_from $time, valid_to $time,
      doubled int GENERATED ALWAYS AS (id * 2) STORED"
  except: {virtuoso: it has no generated columns}
  then_undo: true
  steps:
    - {put: [4 oak], at: mar01}
    - {put: [4 elm], at: mar02, show: "name, doubled", rows: [oak 8, elm 8]}

a_column_that_updates_itself_stays_when_its_row_closes:
  like: dated
  tables:
    dim: "scd_id $identity, id int, name varchar(20),
      valid_from timestamp(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6) ON UPDATE CURRENT_TIMESTAMP(6),
      valid_to datetime(6), is_current int,
      ts timestamp(6) NOT NULL DEFAULT CURRENT_TIMESTAMP(6) ON UPDATE CURRENT_TIMESTAMP(6),
      audited timestamp NOT NULL DEFAULT '2020-01-01 00:00:00' ON UPDATE CURRENT_TIMESTAMP"
  only: {mariadb mysql: ON UPDATE is their own}
  show: name, valid_from, valid_to, ts, audited
  then_undo: true
  steps:
    - {put: [1 oak mar01]}
    - {put: [1 elm mar05], rows: [oak mar01 mar05 mar01 2020-01-01, elm mar05 ~ mar05 2020-01-01]}

a_table_that_cannot_roll_back_is_refused:
  like: existing
  only: {mariadb mysql: MyISAM is their own}
  steps:
    - {sql: ALTER TABLE dim ENGINE = MyISAM, put: [1 oak], exit: 2, says: [dim, MyISAM], rows: []}
    - {do: check j, exit: 2, says: MyISAM}
    - {sql: [ALTER TABLE dim ENGINE = InnoDB, ALTER TABLE stg ENGINE = MyISAM], at: mar01, rows: [1 oak mar01 ~ 1]}
    - {job: {source: {after_load: delete}}, exit: 2, says: [stg, MyISAM], ask: {SELECT id FROM stg: [1]}}

tables_may_lie_in_other_schemas:
  like: dated
  tables: {stg: null}
  job: {source: {table: Landing.Trees}, target: {table: mart.dim}}
  only: {mariadb mysql postgres: the others have no CREATE SCHEMA}
  except: {odbc: it makes schemas}
  then_undo: true
  steps:
    - sql:
        - mariadb mysql: DROP SCHEMA IF EXISTS landing
        - mariadb mysql: DROP SCHEMA IF EXISTS mart
        - CREATE SCHEMA landing
        - CREATE SCHEMA mart
        - CREATE TABLE landing.trees (id int, name varchar(20), ts $time)
        - CREATE TABLE dim (decoy int)
      put: {landing.trees: [1 oak mar01, 1 oak mar09]}
    - put: {landing.trees: [1 elm mar05]}
      rows: [1 oak mar01 mar05 0, 1 elm mar05 mar09 0, 1 oak mar09 ~ 1]
      ask:
        SELECT DISTINCT table_schema FROM information_schema.tables WHERE table_name LIKE 'scdd%' AND table_schema NOT LIKE 'pg_temp%': [mart]
    - {do: log j, counts: {status: ok}}

a_missing_index_is_printed_and_not_made:
  like: existing
  only: {update_insert: "it does not depend on `apply`"}
  steps:
    - {do: check j, plain: true, says: CREATE INDEX}
    - {put: [1 oak], at: mar01}
    - {do: check j, plain: true, says: CREATE INDEX}
    - {sql: "CREATE INDEX dim_by_id ON dim (id, valid_to)", do: check j, plain: true, never_says: CREATE INDEX}

a_created_table_lacks_no_index:
  like: looking
  steps:
    - {put: [1 oak], at: mar01}
    - {do: check j, plain: true, never_says: CREATE INDEX}

times_without_a_zone_are_in_the_jobs:
  like: undated
  job: {timezone: Asia/Kolkata}
  steps:
    - {put: [1 oak], at: mar01T12:00:00}
    - {put: [1 elm], at: mar02T12:00:00Z}
    - put: [1 ash]
      at: "mar03T00:00:00-05:00"
      show: name, valid_from
      rows: [oak mar01T12:00:00, elm mar02T17:30:00, ash mar03T10:30:00]

the_day_is_that_of_the_jobs_zone:
  like: undated
  job: {timezone: America/Los_Angeles, target: {precision: day}}
  steps:
    - {put: [1 oak], at: jul02T03:00:00Z, rows: [1 oak jul01 ~ 1]}

the_databases_clock_is_read_in_the_jobs_zone:
  like: undated
  tables: {dim2: ""}
  job: {timezone: Pacific/Kiritimati, target: {precision: day}}
  other_jobs: {west: {source: stg, target: {table: dim2, precision: day}, key: id, timezone: Pacific/Pago_Pago}}
  steps:
    - {put: [1 oak], do: run west}
    - ask: {"SELECT count(*) FROM dim, dim2 WHERE dim.valid_from > dim2.valid_from": [1]}

a_source_time_with_a_zone_goes_on_the_jobs_wall:
  like: dated
  tables:
    stg: "id int, name varchar(20), ts timestamptz"
    dim: "scd_id $identity, id int, name varchar(20), valid_from $time, valid_to $time, is_current int"
  job: {timezone: Europe/Berlin}
  only: {postgres: it has a type for times with a zone}
  steps:
    - put: [1 oak jan15T12:00:00, 1 elm jul15T12:00:00]
      rows: [1 oak jan15T13:00:00 jul15T14:00:00 0, 1 elm jul15T14:00:00 ~ 1]

a_target_with_zones_gets_the_instant:
  like: dated
  tables: {dim: "scd_id $identity, id int, name varchar(20), valid_from timestamptz, valid_to timestamptz, is_current int"}
  job: {timezone: Europe/Berlin}
  only: {postgres: it has a type for times with a zone}
  except: {odbc: it alters the database}
  steps:
    - {sql: "ALTER DATABASE dw SET timezone = 'Asia/Tokyo'", put: [1 oak jan15T12:00:00]}
    - put: [1 elm jul15T12:00:00, 1 ash mar15T12:00:00]
      rows: [1 oak jan15T11:00:00 mar15T11:00:00 0, 1 ash mar15T11:00:00 jul15T10:00:00 0, 1 elm jul15T10:00:00 ~ 1]

the_servers_own_settings_do_not_matter:
  like: dated
  only: {postgres: they are set for one database there}
  except: {odbc: it alters the database}
  steps:
    - sql:
        - ALTER DATABASE dw SET datestyle = 'SQL, DMY'
        - ALTER DATABASE dw SET standard_conforming_strings = off
        - ALTER DATABASE dw SET default_transaction_isolation = 'serializable'
      job: {target: {current_flag: {column: is_current, current: 'y\', expired: 'n\'}}}
      put: [1 oak mar01, 1 elm apr02]
      rows: [1 oak mar01 apr02 'n\', 1 elm apr02 ~ 'y\']
