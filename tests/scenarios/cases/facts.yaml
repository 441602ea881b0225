# Rules 31 to 33: the surrogate keys in fact tables, unknown members and inferred ones.

a_fact_gets_the_last_version_that_starts_by_its_time:
  like: star
  steps:
    - put:
        stg: [1 oak mar05 U, 1 elm mar11 U, 1 ~ mar21 D]
        sale: [1 1 mar01 ~, 2 1 mar11 ~, 3 1 mar25 ~, 4 9 mar05 ~, 5 ~ mar05 ~, 6 1 ~ ~]
      counts: {facts: 6}
      ask: {&sold "SELECT n, name FROM sale LEFT JOIN dim ON scd_id = sk": [1 oak, 2 elm, 3 elm, 4 nobody, 5 nobody, 6 nobody]}
    - {do: log j, says: ['"facts":6']}
    - job: {facts: [{table: sale, surrogate_key: sk, key: buyer, at: sold, strict: true}]}
      ask: {*sold : [1 nobody, 2 elm, 3 nobody, 4 nobody, 5 nobody, 6 nobody]}

facts_without_a_key_follow_their_version_and_block_an_undo:
  like: star
  job: {facts: [{table: sale, surrogate_key: sk, at: sold}]}
  steps:
    - put: [1 oak mar01 U]
    - sql: ["INSERT INTO sale SELECT 1, NULL, '2024-03-15 00:00:00', scd_id FROM dim WHERE id = 1"]
      put: [1 elm mar11 U]
      ask: {*sold : [1 elm]}
    - {do: undo j, ask: {*sold : [1 oak]}}
    - {do: undo j, exit: 3, says: [sale, sk]}

the_first_real_version_is_the_inferred_row:
  like: star
  job:
    target: {valid_from: {first: 1900-01-01}, inferred_flag: guessed}
    facts: [{table: sale, surrogate_key: sk, key: buyer, at: sold, infer: true}]
  show: id, name, guessed, valid_from, valid_to
  steps:
    - {put: {sale: [1 7 mar01 ~, 2 7 mar25 ~]}, counts: {inferred: 1, facts: 2}}
    - {put: [7 ~ mar03 D], rows: [~ nobody 0 1900-01-01 ~, 7 nobody 1 1900-01-01 ~]}
    - put: [7 oak mar11 U, 7 elm mar21 U]
      counts: {new: 1, changed: 1, facts: 1}
      rows: [~ nobody 0 1900-01-01 ~, 7 oak 0 1900-01-01 mar21, 7 elm 0 mar21 ~]
      ask: {*sold : [1 oak, 2 elm]}
    - {do: undo j, as_after: 2, ask: {*sold : [1 nobody, 2 nobody]}}

a_placeholder_is_neither_fixed_nor_previous:
  like: star
  tables:
    stg: "id int, name varchar(20), born int, ts $time, op char(1)"
    dim: "scd_id $identity, id int, name varchar(20), born int, was varchar(20), guessed int, valid_from $time, valid_to $time"
  job:
    target: {valid_from: {first: 1900-01-01}, inferred_flag: guessed, unknown: {values: {born: 0, was: nobody}}}
    facts: [{table: sale, surrogate_key: sk, key: buyer, infer: true}]
    fixed: born
    previous: {was: name}
  show: id, name, born, was
  steps:
    - put: {sale: [1 7 mar01 ~]}
    - {put: [7 oak 1990 mar11 U], rows: [~ nobody 0 nobody, 7 oak 1990 ~]}

a_snapshot_misses_neither_unknown_nor_inferred_members:
  like: star
  job:
    source: {mode: snapshot, changed_at: null, deleted_when: null, max_deletes: 0}
    target: {valid_from: {first: 1900-01-01}, inferred_flag: guessed, unknown: [{surrogate_key: 0, values: {id: 1, name: nobody}}, -2]}
    facts: [{table: sale, surrogate_key: sk, key: buyer, at: sold, infer: true}]
    track: name
  steps:
    - {put: {sale: [1 7 mar01 ~, 2 7 mar01 -2]}, at: mar01}
    - {at: mar02, counts: {deleted: 0}}
    - put: [1 oak ~ ~]
      at: mar03
      rows: [1 nobody 1900-01-01 ~, ~ ~ 1900-01-01 ~, 7 nobody 1900-01-01 ~, 1 oak 1900-01-01 ~]
      ask: {"SELECT sk FROM sale WHERE n = 2": ["-2"]}
    - {do: verify j}

an_unknown_member_may_have_the_first_number:
  like: star
  job: {target: {unknown: {surrogate_key: 1}}}
  steps:
    - {put: [5 oak mar01 U], rows: [~ nobody 1900-01-01 ~, 5 oak mar01 ~]}

verify_names_a_wrong_fact_and_repair_sets_it:
  like: star
  steps:
    - put: {stg: [1 oak mar01 U, 1 elm mar11 U], sale: [1 1 mar05 ~]}
    - {sql: ["UPDATE sale SET sold = '2024-03-15 00:00:00'"], counts: {facts: 0}}
    - {do: verify j, exit: 3, lines: [{fault: wrong_fact, table: sale, column: sk, key: {id: 1}}]}
    - {do: verify j --repair, counts: {facts: 1}, ask: {*sold : [1 elm]}}

facts_follow_what_another_job_wrote_to_the_target:
  like: star
  tables: {more: "id int, name varchar(20), ts $time"}
  other_jobs: {k: {source: {table: more, changed_at: ts}, target: {table: dim, unknown: -1}, key: id}}
  steps:
    - put: {stg: [1 oak mar01 U], sale: [1 1 mar15 ~]}
    - {put: {more: [1 elm mar11]}, do: run k}
    - {counts: {facts: 1}, ask: {*sold : [1 elm]}}

a_fact_s_key_and_time_may_be_of_other_types:
  tables:
    stg: "region varchar(9), id int, name varchar(20), ts $time"
    sale: "n int PRIMARY KEY, area varchar(40), buyer bigint, sold date, sk bigint"
  job:
    source: {table: stg, changed_at: ts}
    target: {table: dim}
    key: [region, id]
    facts: [{table: sale, surrogate_key: sk, key: [area, buyer], at: sold}]
  show: name
  steps:
    - put:
        stg: [north 1 oak mar01, north 1 elm mar11T09:00:00]
        sale: [1 north 1 mar11 ~, 2 north 1 mar12 ~, 3 far_too_long_for_a_region 5000000000 mar12 ~]
      ask: {*sold : [1 oak, 2 elm, 3 ~]}

a_fact_s_instant_is_read_on_the_job_s_wall_clock:
  like: star
  except: {virtuoso odbc: plain SQL knows no zones}
  tables: {sale: "n int PRIMARY KEY, buyer int, sold varchar(40), sk bigint"}
  job: {timezone: Europe/Oslo}
  steps:
    - put: {stg: [1 oak mar01 U, 1 elm mar11 U], sale: [1 1 2024-03-10T22:59:59Z ~, 2 1 2024-03-10T23:00:00Z ~]}
      ask: {*sold : [1 oak, 2 elm]}

facts_follow_sources_and_backfills:
  like: star
  tables: {stg: "id int, name varchar(20), taken date"}
  job: {source: {mode: snapshot, changed_at: null, deleted_when: null, snapshot_at: taken}}
  steps:
    - put: {stg: [1 oak mar01, 1 oak mar21], sale: [1 1 mar15 ~, 2 1 mar25 ~]}
    - {put: [1 elm mar11], do: run j --backfill, ask: {*sold : [1 elm, 2 oak]}}
    - job: {source: null, sources: [{table: stg, starts_at: taken}]}
      put: [1 oak mar01, 1 fir mar20]
      ask: {*sold : [1 oak, 2 fir]}

a_fact_that_cannot_be_written_rolls_the_run_back:
  like: star
  except: {virtuoso: it has no such check}
  tables: {sale: "n int PRIMARY KEY, buyer int, sold $time, sk bigint CHECK (sk < 0)"}
  steps:
    - {put: {stg: [1 oak mar01 U], sale: [1 1 mar05 ~]}, exit: 1, says: [sale.sk]}

facts_that_do_not_fit_are_refused_before_anything_is_written:
  like: star
  only: {update_insert: "it does not depend on `apply`"}
  steps:
    - {put: [1 oak mar01 U], do: check j, says: [CREATE INDEX, buyer]}
    - {job: {facts: [{table: sales, surrogate_key: sk}]}, exit: 2, says: [sales, 'did you mean']}
    - {job: {facts: [{table: sale, surrogate_key: customer}]}, exit: 2, says: [facts.surrogate_key, customer]}
    - {job: {facts: [{table: sale, surrogate_key: sk, at: buyer}]}, exit: 2, says: [facts.at, not a time]}
    - {job: {facts: [{table: sale, surrogate_key: sk, key: buyer, infer: true}]}, exit: 2, says: [inferred_flag]}
    - {job: {facts: null, target: {unknown: {values: {colour: red}}}}, exit: 2, says: [colour]}

the_facts_of_a_long_history_are_sorted_among_its_versions:
  like: star
  except: {virtuoso: it has no window functions}
  tables:
    days: "n int, day $time"
    sale: "n int PRIMARY KEY, buyer int, sold $time, sk bigint, strict_sk bigint, own_sk bigint"
  job:
    facts:
      - {table: sale, surrogate_key: sk, key: buyer, at: sold}
      - {table: sale, surrogate_key: strict_sk, key: buyer, at: sold, strict: true}
      - {table: sale, surrogate_key: own_sk, at: sold}
  steps:
    - put: [1 oak mar01 U]
    - sql:
        - INSERT INTO days (n) WITH RECURSIVE c (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM c WHERE n < 600) SELECT n FROM c
        - mariadb mysql: UPDATE days SET day = '2024-03-01' + INTERVAL n DAY
          postgres: UPDATE days SET day = DATE '2024-03-01' + n
          else: UPDATE days SET day = datetime('2024-03-01', n || ' days')
        # A version of two days, then a gap of one.
        - INSERT INTO stg SELECT 1, 'elm', day, CASE WHEN n % 3 = 0 THEN 'D' END FROM days WHERE n % 3 <> 2
        - INSERT INTO sale SELECT n, 1, day, NULL, NULL, scd_id FROM days, dim WHERE id = 1
      do: run j --verbose
      says: place_moments
      counts: {facts: 1800}
      ask:
        ? SELECT s.n % 3, count(*) FROM sale s JOIN days y ON y.n = s.n - (s.n - 1) % 3
            JOIN dim d ON d.scd_id = s.sk AND d.valid_from = y.day
            WHERE s.own_sk = s.sk AND s.strict_sk = CASE WHEN s.n % 3 = 0 THEN -1 ELSE s.sk END GROUP BY s.n % 3
        : [0 200, 1 200, 2 200]
    - {do: verify j}
    - do: undo j
      ask: {"SELECT count(*) FROM sale JOIN dim ON name = 'oak' AND scd_id = sk AND sk = strict_sk AND sk = own_sk": [600]}
