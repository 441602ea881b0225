# One history from several tables.

undated_dated_and_bounded_sources_together:
  like: sources
  job:
    target: {valid_to: {open: 2199-12-31, inclusive: true}}
    sources:
      - {table: who}
      - {table: wage, starts_at: since}
      - {table: post, starts_at: first_day, ends_at: {column: last_day, open: 9999-12-31, inclusive: true}, required: true}
  show: name, pay, role_, valid_from, valid_to, is_current
  then_undo: true
  steps:
    - put:
        who: [1 Ines, 2 Omar]
        wage: [1 100 feb01, 1 100 mar01, 1 150 jun01, 2 90 jan01]
        post: [1 clerk jan01 apr30, 1 buyer may01 aug31, 1 buyer nov01 9999-12-31]
      rows:
        - Ines ~ clerk jan01 jan31 0
        - Ines 100 clerk feb01 apr30 0
        - Ines 100 buyer may01 may31 0
        - Ines 150 buyer jun01 aug31 0
        - Ines 150 buyer nov01 2199-12-31 1
    - {do: verify j}

an_undated_source_starts_in_1900:
  like: sources
  job: {sources: [{table: who}, {table: wage, starts_at: since}]}
  show: id, name, pay, valid_from, valid_to
  steps:
    - put: {who: [1 Ines], wage: [1 100 feb01, 2 90 mar01]}
      rows: [1 Ines ~ 1900-01-01 feb01, 1 Ines 100 feb01 ~, 2 ~ 90 mar01 ~]

first_dates_only_the_undated_source:
  like: sources
  job: {target: {valid_from: {first: 2000-01-01}}, sources: [{table: who}, {table: wage, starts_at: since}]}
  show: id, name, pay, valid_from, valid_to
  steps:
    - put: {who: [1 Ines], wage: [1 100 feb01, 2 90 mar01]}
      rows: [1 Ines ~ 2000-01-01 feb01, 1 Ines 100 feb01 ~, 2 ~ 90 mar01 ~]

time_that_no_source_covers_is_a_gap_and_equal_neighbours_join:
  like: sources
  job: &wage_and_post
    sources: [{table: wage, starts_at: since}, {table: post, starts_at: first_day, ends_at: last_day}]
  steps:
    - put: {post: [1 clerk jan01 feb01, 1 clerk feb01 mar01, 1 clerk apr01 may01, 1 ghost jun01 jun01], wage: [1 100 jul01]}
      rows: ["~ clerk jan01 mar01 0", "~ clerk apr01 may01 0", 100 ~ jul01 ~ 1]

a_null_end_is_open_and_overlaps_that_agree_are_fine:
  like: sources
  job: *wage_and_post
  steps:
    - put: {post: [1 clerk jan01 mar01, 1 clerk feb01 ~, 1 clerk feb10 feb20], wage: [1 100 jan01, 1 100 jan01]}
      rows: [100 clerk jan01 ~ 1]

intervals_that_disagree_or_run_backwards_are_bad:
  like: sources
  job: *wage_and_post
  steps:
    - {put: {post: [4242 clerk jan01 mar01, 4242 buyer feb01 apr01]}, exit: 3, says: [post, "4242"]}
    - {put: {post: [4242 clerk mar01 jan01]}, exit: 3, says: [post, "4242"]}
    - {put: {post: [], wage: [4242 100 jan01, 4242 110 jan01]}, exit: 3, says: [wage, "4242"]}
    - {put: {wage: [4242 100 ~]}, exit: 3, says: [wage, since]}
    - job: {on_bad_row: reject}
      put: {wage: [], post: [1 clerk jan01 ~, 2 backwards mar01 jan01]}
      counts: {rejected: 1}
      rows: ["~ clerk jan01 ~ 1"]
    - {do: rejects j, says: backwards}

an_inclusive_end_lasts_a_unit_of_its_own_column:
  like: sources
  job:
    target: {precision: second}
    sources: [{table: post, starts_at: first_day, ends_at: {column: last_day, inclusive: true}}]
  show: role_, valid_from, valid_to
  steps:
    - put: {post: [1 clerk jan01 jan31, 1 buyer feb01 feb01, 1 ghost mar02 mar01]}
      rows: [clerk jan01 feb01, buyer feb01 feb02]

each_source_has_its_own_query_where_and_compute:
  like: sources
  job:
    sources:
      - {query: "SELECT id, pay, since AS begun FROM wage;", starts_at: begun, where: pay > 0, compute: {pay: pay * 2}}
      - {table: post, starts_at: first_day, ends_at: last_day, where: "role_ <> 'temp'", compute: {role_: upper(role_)}}
  steps:
    - put: {wage: [1 50 jan01, 1 0 feb01], post: [1 clerk jan01 ~, 1 temp feb01 mar01]}
      rows: [100 CLERK jan01 ~ 1]

running_again_keeps_the_surrogate_keys_of_starts_that_are_still_wanted:
  like: sources
  tables: {fact: "sk bigint, began date"}
  job: *wage_and_post
  then_undo: true
  steps:
    - {put: {wage: [1 100 jan01, 1 110 mar01, 1 120 may01, 2 90 jan01]}}
    - sql: INSERT INTO fact SELECT scd_id, valid_from FROM dim WHERE id = 1
      put: {wage: [1 105 jan01, 1 110 apr01, 1 120 may01]}
      show: id, pay, valid_from, valid_to, is_current
      rows: [1 105 jan01 apr01 0, 1 110 mar01 mar01 0, 1 110 apr01 may01 0, 1 120 may01 ~ 1, 2 90 jan01 ~ 1]
      ask: {"SELECT began, valid_from FROM dim, fact WHERE sk = scd_id": [jan01 jan01, mar01 mar01, may01 may01]}
    - {do: verify j}

an_ordinary_job_carries_on_from_the_table:
  like: sources
  tables: {stg: "id int, pay int, role_ varchar(20)"}
  job: *wage_and_post
  steps:
    - {put: {wage: [1 100 jan01], post: [1 clerk feb01 ~]}}
    - job: {sources: null, source: stg}
      put: [1 100 buyer]
      at: jun01
      rows: [100 ~ jan01 feb01 0, 100 clerk feb01 jun01 0, 100 buyer jun01 ~ 1]

two_sources_may_not_bring_the_same_column:
  like: sources
  job: {sources: [{table: wage, starts_at: since}, {table: who, compute: {pay: id}}]}
  steps:
    - {exit: 2, says: pay}
