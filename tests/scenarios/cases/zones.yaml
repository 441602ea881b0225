# Engines that do not know the job's time zone. The tests' MariaDB and MySQL have no time zone tables.

timestamp_columns_are_converted_without_the_servers_help:
  like: dated
  tables:
    stg: "id int, name varchar(20), ts timestamp NULL"
    dim: "scd_id $identity, id int, name varchar(20), valid_from $time, valid_to $time, is_current int, touched timestamp NULL"
  job: {timezone: Europe/Berlin, target: {row_updated_at: touched}}
  only: {mariadb mysql: their TIMESTAMP is an instant}
  show: name, valid_from, valid_to, unix_timestamp(touched)
  steps:
    - sql: ["INSERT INTO stg VALUES (1, 'oak', from_unixtime(1711846799)), (1, 'elm', from_unixtime(1711846800))"]
      at: "2024-07-01 12:00:00"
      rows: [oak mar31T01:59:59 mar31T03:00:00 1719828000, elm mar31T03:00:00 ~ 1719828000]

an_offset_in_a_text_goes_on_the_jobs_wall:
  like: dated
  job: {timezone: America/Chicago}
  only: {sqlite: only there is a time a text}
  steps:
    - sql:
        - "INSERT INTO stg VALUES (1, 'oak', '2024-01-15T12:00:00.25Z'), (1, 'elm', '2024-07-15 14:00:00+02:00'),
          (1, 'ash', '2024-08-01 09:00:00')"
      rows: [1 oak jan15T06:00:00.25 jul15T07:00:00 0, 1 elm jul15T07:00:00 aug01T09:00:00 0, 1 ash aug01T09:00:00 ~ 1]

an_offset_moves_a_row_that_is_spelt_like_its_version:
  like: existing_feed
  job: {timezone: Europe/Berlin}
  only: {sqlite: only there is a time a text}
  show: name, is_current
  steps:
    - sql:
        - "CREATE INDEX by_id ON dim (id)"
        - "INSERT INTO dim VALUES (1, 1, 'oak', '2024-07-15 10:00:00Z', NULL, 1)"
        - "INSERT INTO stg VALUES (1, 'oak', '2024-07-15 10:00:00Z', 'U')"
      rows: [oak 1]
    - {put: [1 elm jul15T11:00:00 U], rows: [oak 0, elm 0, oak 1]}

the_second_pass_of_a_repeated_hour_is_its_last_tick:
  like: dated
  tables:
    stg: {postgres: "id int, name varchar(20), ts timestamptz", mariadb mysql: "id int, name varchar(20), ts timestamp NULL",
          else: "id int, name varchar(20), ts text"}
  job: {timezone: Europe/Berlin, target: {precision: second}}
  except: {virtuoso odbc: plain SQL has no instants}
  show: name, valid_from, valid_to
  steps:
    - sql:
        - mariadb mysql: "INSERT INTO stg VALUES (1, 'oak', from_unixtime(1729989000)), (1, 'ash', from_unixtime(1729993200))"
          else: "INSERT INTO stg VALUES (1, 'oak', '2024-10-27T00:30:00Z'), (1, 'ash', '2024-10-27T01:40:00Z')"
      rows: [oak oct27T02:30:00 oct27T02:59:59, ash oct27T02:59:59 ~]
    - sql:
        - mariadb mysql: "INSERT INTO stg VALUES (1, 'elm', from_unixtime(1729991400))"
          else: "INSERT INTO stg VALUES (1, 'elm', '2024-10-27T01:10:00Z')"
      as_after: 1
    - {job: {target: {precision: microsecond, table: fine}}, target: fine, rows: [oak oct27T02:30:00 oct27T02:59:59.999999, ash oct27T02:59:59.999999 ~]}

a_chain_through_a_repeated_hour_remembers_its_second_pass:
  like: dated
  tables:
    stg: {postgres: "id int, name varchar(20), ts timestamptz", mariadb mysql: "id int, name varchar(20), ts timestamp NULL",
          else: "id int, name varchar(20), ts text"}
  job: {timezone: Europe/Berlin, target: {precision: microsecond}}
  except: {virtuoso odbc: plain SQL has no instants}
  show: name, valid_from, valid_to
  steps:
    - sql:
        - mariadb mysql: "INSERT INTO stg VALUES (1, 'oak', from_unixtime(1729989000)), (1, 'ash', from_unixtime(1729993200)),
            (1, 'fir', from_unixtime(1729998000))"
          else: "INSERT INTO stg VALUES (1, 'oak', '2024-10-27T00:30:00Z'), (1, 'ash', '2024-10-27T01:40:00Z'),
            (1, 'fir', '2024-10-27T03:00:00Z')"
      rows: [oak oct27T02:30:00 oct27T02:59:59.999999, ash oct27T02:59:59.999999 oct27T04:00:00, fir oct27T04:00:00 ~]
    - sql:
        - DELETE FROM stg
        - mariadb mysql: "INSERT INTO stg VALUES (1, 'elm', from_unixtime(1729991400))"
          else: "INSERT INTO stg VALUES (1, 'elm', '2024-10-27T01:10:00Z')"
      as_after: 1

a_run_in_the_second_pass_does_not_go_back:
  like: undated
  job: {timezone: Europe/Berlin, target: {precision: second}}
  show: name, valid_from, valid_to
  steps:
    - {put: [1 oak], at: "2024-10-27T00:50:00Z"}
    - {put: [1 elm], at: "2024-10-27T01:10:00Z", rows: [oak oct27T02:50:00 oct27T02:59:59, elm oct27T02:59:59 ~]}

a_time_without_an_offset_is_of_the_first_pass:
  like: dated
  tables:
    dim: {postgres: "scd_id $identity, id int, name varchar(20), valid_from timestamptz, valid_to timestamptz",
          else: "scd_id $identity, id int, name varchar(20), valid_from timestamp NULL, valid_to timestamp NULL"}
  job: {timezone: Europe/Berlin}
  only: {postgres mariadb mysql: their targets can hold instants}
  steps:
    - {put: [1 oak oct27T02:30:00], ask: {"SELECT COUNT(*) FROM dim WHERE valid_from < '2024-10-27 00:31:00'": [1]}}

the_ends_of_the_calendar:
  like: feed
  job: {target: {precision: day, valid_to: {inclusive: true}}, on_bad_row: reject}
  steps:
    - {put: [1 oak 0001-01-01 U], rows: [oak 0001-01-01 ~ 1]}
    - {put: [1 ~ 0001-01-01 D], counts: {rejected: 1}, as_after: 1}
    - {do: rejects j, says: before the year 1}
    - {put: [1 elm 0001-01-02 U, 1 ash 9999-12-31 U], rows: [oak 0001-01-01 0001-01-01 0, elm 0001-01-02 9999-12-30 0, ash 9999-12-31 ~ 1]}

the_open_end_is_spelt_like_the_other_times:
  like: existing
  job: {target: {precision: second, valid_to: {open: 9999-12-31}, valid_from: {first: 1900-01-01}}}
  only: {sqlite: only there is a time a text}
  steps:
    - {put: [1 oak], ask: {"SELECT length(valid_from), length(valid_to) FROM dim": [19 19]}}
