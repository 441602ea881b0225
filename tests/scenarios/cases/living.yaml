# Erasing, renaming, variables, and what a run wrote.

an_erased_person_stays_erased:
  like: people
  job: {on_bad_row: reject, previous: {was: name}, latest: {now_: name}}
  steps:
    - put: [1 Secret hidden1 1 mar01, 2 Other open 1 mar01, 1 Secret hidden0 1 ~]
    - put: [1 Secret hidden2 1 mar03, 1 Secret2 hidden3 2 mar05]
    - {do: erase j 1 --dry-run, says: ["would blank versions: 2", "rejects: 1"]}
    - do: erase j 1
      says: [staging still holds]
      counts: {erased: 1}
      rows: &erased [1 gone ~ 1, 1 gone ~ 2, 2 Other open 1]
      nowhere: &secrets [Secret, hidden]
    - {do: run j --full, rows: *erased, nowhere: *secrets}
    - {add: [1 Secret3 hidden4 3 mar02, 1 Secret4 hidden5 3 ~], counts: {late: 1, rejected: 1}, nowhere: *secrets}
    - {put: [], do: run j --retry-rejects, nowhere: *secrets}
    - {do: undo j, rows: *erased, nowhere: *secrets}
    - {do: undo j, rows: [1 gone ~ 1, 2 Other open 1], nowhere: *secrets}

an_erase_holds_before_the_first_row_for_every_job_and_after_a_drop:
  like: people
  other_jobs: {k: {source: {table: stg, changed_at: ts}, target: dim, key: id}}
  steps:
    - {do: erase j 1}
    - {put: [1 Secret hidden 1 mar01], do: run k, rows: [1 gone ~ 1], nowhere: [Secret]}
    - {sql: [DROP TABLE dim], rows: [1 gone ~ 1], nowhere: [Secret]}
    - {do: erase j 1 --lift}
    - {put: [1 Back ~ 1 mar11], rows: [1 gone ~ 1, 1 Back ~ 1]}

an_erase_lets_a_digested_run_be_undone:
  like: people
  steps:
    - {put: [1 Secret hidden 1 mar01, 2 Other open 1 mar01], env: {SCDD_STRATEGY: bulk}}
    - {do: changes j, lines: [{action: inserted, key: {id: 1}}, {action: inserted, key: {id: 2}}]}
    - {do: erase j 1}
    - {do: undo j, rows: []}

an_erase_holds_through_a_backfill:
  like: people
  job: {source: {changed_at: null, mode: snapshot, snapshot_at: ts}}
  steps:
    - put: [1 Secret hidden 1 mar11]
    - {do: erase j 1}
    - {put: [1 Secret hidden 2 mar01], do: run j --backfill, rows: [1 gone ~ 2, 1 gone ~ 1], nowhere: [Secret, hidden]}

keys_come_from_a_file_as_people_save_it:
  like: people
  tables: {stg: "region varchar(30), id int, name varchar(20), mail varchar(20), tier int, ts $time"}
  job: {key: [region, id]}
  steps:
    - put: [north 1 oak a 1 mar01, "\"x' OR '1'='1\" 2 elm b 1 mar01", north 3 ash c 1 mar01]
    - {files: {keys: "north\t1\nnorth\n"}, do: erase j --keys-from keys, exit: 2, says: ["keys:2", tabs]}
    - {do: erase j north, exit: 2, says: [region id]}
    - files: {keys: "\uFEFFnorth\t1\r\n\r\nx' OR '1'='1\t2\r\n"}
      do: erase j --keys-from keys
      rows: [1 gone ~ 1, 2 gone ~ 1, 3 ash c 1]

a_key_is_never_rounded_into_another:
  like: people
  except: {sqlite: it holds any value}
  steps:
    - put: [2 oak a 1 mar01]
    - {files: {keys: "2\n1.5\n"}, do: erase j --keys-from keys, exit: 2, says: ["keys:2"]}

what_cannot_be_blanked_is_refused:
  like: people
  tables: {dim: "scd_id $identity, id int, name varchar(20), mail varchar(20) NOT NULL, tier int, valid_from $time, valid_to $time"}
  except: {virtuoso: its driver does not tell NOT NULL}
  steps:
    - {exit: 2, says: [mail, erased_as]}
    - {job: {personal: [id, name]}, exit: 2, says: [key]}
    - {job: {personal: null, erased_as: null}, do: erase j 1, exit: 2, says: [personal]}

a_renamed_target_and_its_columns_keep_their_state:
  like: feed
  except: {virtuoso odbc: it renames in its own way}
  tables: {tree: ""}
  target: tree
  show: kind, valid_from
  steps:
    - {put: [1 oak mar01 U, 1 oak mar21 U], job: {source: {watermark: ts}}}
    - {job: {target: {table: tree, renamed_from: dim}}, exit: 2, says: [ALTER TABLE, RENAME]}
    - {sql: [ALTER TABLE dim RENAME TO tree], do: plan j, counts: {read: 1}}
    - {job: {target: {renamed_columns: {kind: name, code: id}}, key: code}, exit: 2, says: [RENAME COLUMN]}
    - sql: [ALTER TABLE tree RENAME COLUMN name TO kind, ALTER TABLE stg RENAME COLUMN name TO kind,
            ALTER TABLE tree RENAME COLUMN id TO code, ALTER TABLE stg RENAME COLUMN id TO code]
      counts: {read: 1, run: 3}
    - {put: [1 elm mar11 U], do: run j --full, rows: [oak mar01, elm mar11, oak mar21]}
    - {do: undo j, rows: [oak mar01]}
    - {do: undo j, rows: []}

two_states_are_never_merged:
  like: looking
  tables: {old: ""}
  other_jobs: {k: {source: stg, target: old, key: id}}
  steps:
    - {put: [1 oak], do: run}
    - {job: {target: {renamed_from: old}}, exit: 2, says: [old, dim, renamed_from]}
    - {other_jobs: {k: null}, job: {target: {renamed_from: null}, renamed_from: k}, exit: 2, says: [both k and j]}

a_renamed_job_keeps_its_watermark_and_its_pause:
  like: marked
  other_jobs: {k: {source: {table: stg, watermark: mark}, target: dim, key: id}}
  steps:
    - {put: [1 oak mar01, 2 elm mar02], do: run k, once: true}
    - {do: pause k}
    - {other_jobs: {k: null}, job: {renamed_from: k}, do: log j, counts: {run: 1}}
    - {counts: {read: 1, run: 2}, says: [paused]}
    - {do: undo j, rows: []}

variables_reach_every_part_of_a_job:
  like: looking
  tables: {dim_dev: ""}
  target: dim_dev
  show: id, name
  steps:
    - top: {vars: {env: "${SCDD_NO_SUCH:-dev}", least: "2"}}
      job: {target: {table: "dim_${env}"}, source: {where: "id >= ${least} AND name <> '${other}'"}}
      put: [1 oak, 2 elm]
      rows: [2 elm]
    - {job: {source: {table: "${other}"}}, exit: 2, says: [other, vars]}
    - {top: {vars: {other: "stg; DROP TABLE stg"}}, exit: 2, says: [does not exist], left: {stg: [1 oak, 2 elm]}}
    - {top: {vars: {env: "${SCDD_NO_SUCH}"}}, exit: 2, says: [SCDD_NO_SUCH, not set]}

changes_lists_what_each_run_wrote:
  like: existing_feed
  job: {target: {empty_versions: delete}}
  steps:
    - {put: [1 oak mar11 U], once: true}
    - {put: [1 oak mar01 U, 1 elm mar21 U], once: true}
    - {put: [1 ~ mar21 D]}
    - {do: changes j, lines: [{run: 3, action: removed, key: {id: 1}}]}
    - {do: changes j --run 1, lines: [{run: 1, action: inserted, surrogate_key: 1}]}
    - {do: changes j --since 1, lines: [{run: 2, action: rewritten, surrogate_key: 1}, {run: 2, action: inserted}, {run: 3, action: removed}]}
    - {do: changes j --run 9, exit: 3, says: [run 9]}

check_and_plan_take_several_jobs:
  like: looking
  tables: {tree: ""}
  other_jobs: {k: {source: dim, target: tree, key: id, track: name, depends_on: j}}
  steps:
    - {put: [1 oak], do: check, says: [an earlier job creates it]}
    - {do: run j}
    - {do: plan, lines: [{job: j, new: 0}, {job: k, new: 1}]}
