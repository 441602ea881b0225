# A watermark loses no row.

a_row_without_a_watermark_never_replaces_one_with:
  like: marked
  then_undo: true
  steps:
    - {put: [1 old ~, 1 new jan01, 2 oak jan02, 3 elm ~], at: mar01}
    - {at: mar02, rows: [1 new 1, 2 oak 1, 3 elm 1], counts: {read: 3, unchanged: 3}}
    - {put: [1 old ~, 2 old ~, 3 ash ~], at: mar03, rows: [1 new 1, 2 oak 1, 3 elm 0, 3 ash 1]}
    - {put: [3 fir jan03], at: mar04}
    - {put: [3 ash ~, 4 yew jan04], at: mar05, counts: {new: 1, changed: 0}}

the_first_row_without_a_watermark_comes_after_others:
  like: marked
  steps:
    - {put: [1 new jan01], at: mar01}
    - {put: [1 old ~, 2 elm ~], do: plan j, at: mar02, counts: {new: 1, changed: 0}}
    - {at: mar02, rows: [1 new 1, 2 elm 1]}
    - {put: [1 old ~, 2 ash ~], at: mar03, rows: [1 new 1, 2 elm 0, 2 ash 1]}

a_dated_row_without_a_watermark_counts_by_its_time:
  like: marked
  tables: {stg: "id int, name varchar(20), mark $time, ts $time"}
  job: {source: {changed_at: ts}}
  steps:
    - {put: [1 oak jan02 mar01, 2 oak jan03 mar01]}
    - {put: [1 old ~ mar01, 2 elm ~ mar02], rows: [1 oak 1, 2 oak 0, 2 elm 1]}

a_row_from_the_future_does_not_carry_the_watermark:
  like: marked
  steps:
    - {put: [1 oak 2204-01-01, 2 elm jan01], at: mar01}
    - {add: [3 ash jan02], at: mar02, counts: {read: 3, new: 1}}
    - {at: mar03, counts: {read: 2}}

a_wider_condition_reads_older_rows_of_new_keys:
  like: marked
  job: {source: {where: id <> 2}}
  steps:
    - {put: [1 oak jan01, 2 elm jan01, 3 ash jan05], at: mar01}
    - sql: "UPDATE stg SET name = 'fir' WHERE id = 1"
      job: {source: {where: id > 0}}
      at: mar02
      says: run j --full
      rows: [1 oak 1, 2 elm 1, 3 ash 1]
    - {at: mar03, counts: {read: 1}, never_says: --full}

a_binary_watermark_is_compared_as_bytes:
  like: marked
  tables: {stg: {mariadb mysql: "id int, name varchar(20), mark binary(2)", else: "id int, name varchar(20), mark $bytes"}}
  except: {virtuoso: it cannot order long binary values}
  steps:
    - {put: [1 oak 0x0001, 2 elm 0x00f0], at: mar01}
    - {add: [3 ash 0x0100], at: mar02, counts: {read: 2, new: 1}}

a_float_watermark_keeps_every_digit:
  like: marked
  tables: {stg: "id int, name varchar(20), mark double precision"}
  steps:
    - {sql: "INSERT INTO stg VALUES (1, 'oak', 1700000000.1234565e0)", at: mar01}
    - {sql: "INSERT INTO stg VALUES (2, 'elm', 1700000000.1234568e0)", at: mar02, counts: {read: 2, new: 1}}

a_short_float_watermark_finds_its_own_value:
  like: marked
  tables: {stg: {mariadb mysql: "id int, name varchar(20), mark float", else: "id int, name varchar(20), mark real"}}
  except: {virtuoso: it prints too few digits}
  steps:
    - {put: [1 oak 0.7], at: mar01}
    - {add: [2 elm 0.7, 3 ash 123456.7], at: mar02, counts: {new: 2}}
    - {add: [4 fir 123456.7], at: mar03, counts: {read: 2, new: 1}}

a_watermark_on_the_wall_rereads_a_repeated_hour:
  like: marked
  job: {timezone: Europe/Berlin}
  steps:
    - {put: [1 oak oct27T02:50:00], at: nov01}
    - {add: [2 elm oct27T02:10:00], at: nov02, counts: {new: 1}}

a_first_load_in_bulk_sets_the_watermark:
  like: dated
  job: {source: {watermark: ts}}
  then_undo: true
  steps:
    - {put: [1 oak mar01, 2 elm mar05], env: {SCDD_STRATEGY: bulk}, counts: {read: 2, new: 2}, once: true}
    - {counts: {read: 1, unchanged: 1}}
