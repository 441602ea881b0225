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
