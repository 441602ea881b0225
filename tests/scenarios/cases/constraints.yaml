# Tables with constraints, and tables that drop what is written to them.

a_late_row_renumbers_under_unique_indexes:
  like: existing_feed
  tables:
    dim: "scd_id $identity, id int, name varchar(20), valid_from $time, valid_to $time, is_current int, nth int,
      UNIQUE (id, nth), UNIQUE (id, valid_from), UNIQUE (id, valid_to)"
  job: {target: {version_number: nth, valid_to: {open: 2099-12-31}}, batch_rows: 2}
  show: name, nth
  then_undo: true
  steps:
    - {put: [1 oak mar01 U, 1 elm mar03 U, 1 ash mar04 U, 1 fir mar05 U]}
    - {put: [1 yew mar02 U], rows: [oak 1, yew 2, elm 3, ash 4, fir 5]}
    - {put: [1 box feb01 U, 1 bay feb02 U], rows: [box 1, bay 2, oak 3, yew 4, elm 5, ash 6, fir 7]}

versions_without_a_surrogate_key_are_found_after_they_shrink:
  like: existing_feed
  tables: {dim: "id int, name varchar(20), valid_from $time, valid_to $time, is_current int, nth int, UNIQUE (id, nth)"}
  job: {target: {version_number: nth}}
  except: {upsert: it needs a surrogate key}
  show: name, valid_from, valid_to, nth
  then_undo: true
  steps:
    - {put: [1 oak mar10 U, 1 elm mar20 U]}
    - put: [1 ash mar01 U, 1 elm mar15 U]
      rows: [ash mar01 mar10 1, oak mar10 mar15 2, elm mar15 ~ 3]

no_statement_makes_versions_overlap:
  like: existing_feed
  tables:
    stg: "id int, name varchar(20), ts $time, op char(1), note int"
    dim: "scd_id $identity, id int, name varchar(20), note int, valid_from $time, valid_to $time, is_current int"
  job: {overwrite: note}
  only: {postgres sqlite: they can exclude overlaps}
  then_undo: true
  steps:
    - sql:
        - postgres: "ALTER TABLE dim ADD EXCLUDE USING gist (int4range(id, id, '[]') WITH &&, tsrange(valid_from, valid_to) WITH &&)"
          sqlite: "CREATE TRIGGER apart AFTER UPDATE ON dim WHEN EXISTS (SELECT 1 FROM dim o WHERE o.id = new.id
            AND o.scd_id <> new.scd_id AND o.valid_from < coalesce(new.valid_to, 'z') AND new.valid_from < coalesce(o.valid_to, 'z'))
            BEGIN SELECT RAISE(ABORT, 'overlap'); END"
      put: [1 elm mar20 U 1]
    - {put: [1 oak mar01 U 1]}
    - {put: [1 elm mar10 U 1, 1 elm mar25 U 2], rows: [oak mar01 mar10 0, elm mar10 ~ 1]}

one_current_version_at_any_moment:
  like: existing_feed
  only: {postgres sqlite: they have partial indexes}
  steps:
    - sql: CREATE UNIQUE INDEX one_current ON dim (id) WHERE is_current = 1
      put: [1 oak mar01 U, 2 oak mar01 U]
    - {put: [1 elm mar02 U, 2 elm mar02 U, 2 ash mar03 U], counts: {changed: 3}}
    - sql: [UPDATE dim SET is_current = 0, "UPDATE dim SET is_current = 1 WHERE name = 'oak'"]
      do: verify j --repair
      ask: {SELECT name FROM dim WHERE is_current = 1: [elm, ash]}
    - {do: undo j, ask: {SELECT name FROM dim WHERE is_current = 1: [oak, oak]}}

a_table_that_forbids_empty_versions_has_them_removed:
  like: existing_feed
  tables:
    dim: "scd_id $identity, id int, name varchar(20), valid_from $time, valid_to $time, is_current int, nth int,
      remark varchar(9), CHECK (valid_from < valid_to)"
  job: {target: {version_number: nth}}
  except: {virtuoso: its checks refuse NULL}
  steps:
    - {put: [1 oak mar01 U, 1 elm mar02 U, 1 ash mar03 U]}
    - {sql: "UPDATE dim SET remark = 'by hand'", put: [1 ~ mar02 D], exit: 1, says: "target.empty_versions: delete"}
    - job: {target: {empty_versions: delete}}
      rows: [oak mar01 mar02 0, ash mar03 ~ 1]
      ask: {SELECT nth FROM dim: [1, 2]}
    - {do: undo j, as_after: 2}

a_write_that_the_table_drops_fails_the_run:
  like: existing_feed
  only: {postgres sqlite: their triggers can drop a row}
  steps:
    - {put: [1 oak mar01 U, 2 oak mar01 U]}
    - sql:
        - postgres: "CREATE FUNCTION picky() RETURNS trigger LANGUAGE plpgsql AS
            'BEGIN RETURN CASE WHEN new.name = ''elm'' THEN NULL ELSE new END; END'"
          sqlite: "CREATE TRIGGER no_new BEFORE INSERT ON dim WHEN new.name = 'elm' BEGIN SELECT RAISE(IGNORE); END"
        - postgres: CREATE TRIGGER picky BEFORE INSERT OR UPDATE ON dim FOR EACH ROW EXECUTE FUNCTION picky()
          sqlite: "CREATE TRIGGER no_change BEFORE UPDATE ON dim WHEN new.name = 'elm' BEGIN SELECT RAISE(IGNORE); END"
      put: [1 elm mar02 U, 2 ash mar02 U]
      exit: 1
      says: [dim, id=1, trigger]
    - {put: [1 elm mar01 U], exit: 1, says: dim}

a_bulk_write_that_breaks_a_constraint_leaves_nothing:
  like: existing_feed
  only: {sqlite: only there is such a statement not taken back by itself}
  steps:
    - {put: [1 oak mar01 U, 2 elm mar01 U], env: {SCDD_STRATEGY: bulk}}
    - sql: CREATE UNIQUE INDEX one_name ON dim (name)
      put: [1 ash mar02 U, 2 oak mar02 U]
      env: {SCDD_STRATEGY: bulk}
      exit: 1
      says: UNIQUE
    - put: [1 ash mar02 U, 2 ~ mar03 D]
      env: {SCDD_STRATEGY: bulk}
      ask: {"SELECT name, valid_to FROM dim": [oak mar02, elm mar03, ash ~]}

a_bulk_write_keeps_the_conflict_clause_of_a_trigger:
  like: existing_feed
  tables: {seen: "id int PRIMARY KEY"}
  only: {sqlite: only there does a statement overrule it}
  steps:
    - sql: CREATE TRIGGER note AFTER INSERT ON DIM BEGIN INSERT OR IGNORE INTO seen VALUES (new.id); END
      put: [1 oak mar01 U]
    - put: [1 elm mar02 U]
      env: {SCDD_STRATEGY: bulk}
      rows: [oak mar01 mar02 0, elm mar02 ~ 1]

a_bulk_write_keeps_the_conflict_clause_of_a_column:
  like: existing_feed
  tables:
    dim: "id int, name varchar(20) UNIQUE ON CONFLICT IGNORE, valid_from $time, valid_to $time, is_current int"
  only: {sqlite: only there does a statement overrule it, update_insert: it is about inserts}
  steps:
    - {put: [1 oak mar01 U]}
    - {put: [2 oak mar02 U], env: {SCDD_STRATEGY: bulk}, exit: 1, says: id=2, never_says: UNIQUE}

an_undo_that_the_table_drops_fails:
  like: existing_feed
  only: {sqlite: its triggers can drop a row, update_insert: it is about undo}
  steps:
    - {put: [1 oak mar01 U]}
    - {put: [1 elm mar02 U]}
    - {sql: "CREATE TRIGGER keep BEFORE UPDATE ON dim BEGIN SELECT RAISE(IGNORE); END", do: undo j, exit: 1, says: id=1}
    - sql: [DROP TRIGGER keep, "CREATE TRIGGER keep BEFORE DELETE ON dim BEGIN SELECT RAISE(IGNORE); END"]
      do: undo j
      exit: 1

a_wrong_count_passes_if_the_rows_are_right:
  like: existing_feed
  tables: {part: ""}
  only: {postgres: a trigger there can write the row elsewhere, update_insert: it is about inserts}
  steps:
    - sql:
        - CREATE TABLE part () INHERITS (dim)
        - "CREATE FUNCTION route() RETURNS trigger LANGUAGE plpgsql AS 'BEGIN INSERT INTO part SELECT new.*; RETURN NULL; END'"
        - CREATE TRIGGER route BEFORE INSERT ON dim FOR EACH ROW EXECUTE FUNCTION route()
      put: [1 oak mar01 U, 1 elm mar02 U]
      rows: [oak mar01 mar02 0, elm mar02 ~ 1]

an_engines_error_names_the_users_column:
  like: existing
  tables: {stg: "id int, name varchar(20), size varchar(9)", dim: "id int, name varchar(20), size int, valid_from $time, valid_to $time"}
  only: {mariadb mysql: their errors name the column, update_insert: it does not depend on `apply`}
  steps:
    - {put: [1 oak tall], exit: 3, says: column size, never_says: [c_size, scdd_staged]}
