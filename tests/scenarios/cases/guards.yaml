# Runs that are refused, and rows that are set aside.

an_empty_snapshot_is_refused_while_keys_live:
  like: snapshot
  steps:
    - {at: mar01, counts: {read: 0}}
    - {put: [1 oak], at: mar02}
    - {put: [], at: mar03, exit: 3, says: [empty, stg], counts: {status: refused}}
    - {do: run j --force, at: mar03, rows: [1 oak mar02 mar03 0]}
    - {at: mar04, counts: {status: ok}}

max_deletes_is_a_count:
  like: snapshot
  job: {source: {max_deletes: 2}}
  show: id
  steps:
    - {put: [1 a, 2 a, 3 a, 4 a, 5 a, 6 a, 7 a], at: mar01}
    - {put: [1 a, 2 a, 3 a, 4 a], at: mar02, exit: 3, says: max_deletes}
    - {add: [5 a], at: mar02, counts: {deleted: 2}}
    - {put: [1 a], do: run j --force, at: mar03, counts: {deleted: 4}}
    - {job: {source: {max_deletes: 0}}, put: [9 a], at: mar04, exit: 3}

max_deletes_is_a_share_of_the_live_keys:
  like: snapshot
  job: {source: {max_deletes: 50%}}
  steps:
    - {put: [1 a, 2 a, 3 a, 4 a], at: mar01}
    - {put: [1 b, 2 b], at: mar02, counts: {deleted: 2}}
    - {put: [7 a, 8 a, 9 a], at: mar03, exit: 3, says: max_deletes}

by_default_ten_keys_may_go_or_a_tenth:
  like: snapshot
  tables: {digits: "d int"}
  job:
    source: {table: null, query: "SELECT a.d * 100 + b.d * 10 + c.d AS id, 1 AS n FROM digits a, digits b, digits c", where: id < 20}
  steps:
    - {put: {digits: [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]}, at: mar01, counts: {new: 20}}
    - {job: {source: {where: id < 9}}, at: mar02, exit: 3, says: max_deletes}
    - {job: {source: {where: id < 10}}, at: mar02, counts: {deleted: 10}}
    - {job: {source: {where: id < 300}}, at: mar03, counts: {new: 290}}
    - {job: {source: {where: id < 269}}, at: mar04, exit: 3, says: max_deletes}
    - {job: {source: {where: id < 270}}, at: mar04, counts: {deleted: 30}}

max_changes_counts_keys_in_either_mode:
  like: dated
  job: {source: {max_changes: 1}}
  steps:
    - {put: [1 a mar01, 2 a mar01, 3 a mar01, 4 a mar01]}
    - {put: [1 b mar02, 2 b mar02], exit: 3, says: max_changes}
    - {put: [1 b mar02, 1 c mar03, 1 d mar04, 5 a mar04], counts: {changed: 3}}
    - job: {source: {mode: snapshot, max_changes: 20%}}
      put: [1 d mar04, 2 b mar05, 3 b mar05, 4 a mar01, 5 a mar04]
      exit: 3
      says: max_changes
    - {do: run j --force, counts: {changed: 2}}

force_needs_named_jobs_and_lets_no_bad_row_through:
  like: looking
  steps:
    - {put: [1 oak], do: run --force, exit: 2, says: --force}
    - {put: [~ oak], do: run j --force, exit: 3}

a_run_may_not_write_before_what_a_key_already_has:
  like: snapshot
  steps:
    - {put: [1 oak, 2 elm], at: mar10}
    - {put: [1 ash, 2 elm], at: mar05, exit: 3, says: [mar10, mar05]}
    - {put: [1 oak], at: mar05, exit: 3, says: [mar10, mar05]}
    - {put: [1 oak, 2 elm, 3 fir], at: mar05, counts: {new: 1}}
    - {put: [1 oak, 2 elm], at: mar20}
    - {add: [3 fir], at: mar15, exit: 3, says: [mar20, mar15]}

without_changed_at_time_does_not_run_backwards_either:
  like: undated
  steps:
    - {put: [1 oak], at: mar10}
    - {put: [1 elm], at: mar05, exit: 3, says: [mar10, mar05]}
    - {do: run j --force, at: mar05, exit: 3}

a_key_with_two_current_versions_is_not_written_to:
  like: existing
  steps:
    - put:
        dim (id, name, valid_from, is_current): [4242 oak jan01 1, 4242 elm jan02 1, 1 oak jan01 1]
        stg: [1 ash]
      at: mar01
      counts: {changed: 1}
    - {put: [4242 fir], at: mar02, exit: 3, says: "4242"}
    - {job: {source: {mode: snapshot}}, put: [1 ash], at: mar02, exit: 3, says: "4242"}

a_snapshot_that_repeats_the_current_version_passes_an_overlap:
  like: snapshot
  tables: {dim: "scd_id $identity, id int, name varchar(20), valid_from $time, valid_to $time, is_current int"}
  steps:
    - put:
        dim (id, name, valid_from, valid_to, is_current): [1 oak jan01 jun01 0, 1 elm feb01 ~ 1]
        stg: [1 elm]
      at: mar01
      counts: {unchanged: 1}
    - {at: mar02, env: {SCDD_STRATEGY: timeline}, counts: {unchanged: 1}}
    - {put: [1 oak], at: mar03, exit: 3, says: [id=1, overlap]}

so_does_the_row_that_opened_the_current_version:
  like: existing_feed
  steps:
    - put:
        dim (id, name, valid_from, valid_to, is_current): [1 oak jan01 jun01 0, 1 elm feb01 ~ 1]
        stg: [1 elm feb01 U]
      counts: {unchanged: 1}
    - {env: {SCDD_STRATEGY: timeline}, counts: {unchanged: 1}}

rows_that_tie_are_bad_before_they_meet_an_overlap:
  like: existing_feed
  job: {on_bad_row: reject}
  steps:
    - put:
        dim (id, name, valid_from, valid_to, is_current): [1 oak jan01 jun01 0, 1 elm feb01 ~ 1]
        stg: [1 ash feb01 U, 2 fir feb01 U]
      exit: 3
      says: [id=1, overlap]
    - {put: [1 ash feb01 U, 2 fir feb01 U, 2 yew feb01 U], exit: 3, says: [id=1, overlap]}
    - {put: [1 ash feb01 U, 1 elm feb01 U, 2 fir feb01 U], counts: {new: 1, rejected: 2}}

a_key_whose_versions_overlap_is_not_written_to:
  like: existing_feed
  steps:
    # Key 1 has a closed version that lasts too long, 2 one that is newer than its current one, and 3 an old overlap.
    - put:
        dim (id, name, valid_from, valid_to, is_current):
          [1 oak jan01 jun01 0, 1 elm feb01 ~ 1, 2 oak jan01 ~ 1, 2 elm feb01 feb05 0,
           3 oak jan01 feb05 0, 3 elm feb01 ~ 1]
        stg: [3 ash mar01 U]
      counts: {changed: 1}
    - {put: [1 ash mar02 U], exit: 3, says: [id=1, overlap]}
    - {put: [1 ~ mar02 D], exit: 3, says: [id=1, overlap]}
    - {put: [2 ash mar02 U], exit: 3, says: [id=2, overlap]}
    - {put: [2 ash mar02 U, 2 fir mar03 U], exit: 3, says: [id=2, overlap]}
    - {put: [2 ash mar02 U, 3 fir mar03 U, 3 ~ mar04 D], exit: 3, says: [id=2, overlap]}
    - {do: verify j --repair}
    - {put: [1 ash mar02 U], counts: {changed: 1}}

a_snapshot_does_not_end_a_key_whose_closed_version_goes_further:
  like: existing
  job: {source: {mode: snapshot}}
  steps:
    - put:
        dim (id, name, valid_from, valid_to, is_current): [1 oak jan01 jun01 0, 1 elm feb01 ~ 1, 2 oak jan01 ~ 1]
        stg: [2 oak]
      at: mar01
      exit: 3
      says: id=1
    - {put: [1 ash, 2 oak], at: mar01, exit: 3, says: id=1}
    - {put: [1 elm, 2 ash], at: mar01, counts: {unchanged: 1, changed: 1}}

equal_rows_count_once_and_differing_ones_are_bad:
  like: undated
  tables: {stg: "id int, name varchar(20), batch int"}
  job: {carry: batch}
  steps:
    - {put: [1 oak 1, 1 oak 1, 1 oak 2], at: mar01, counts: {read: 3, new: 1}, rows: [1 oak mar01 ~ 1]}
    - {put: [5 elm 3, 4242 elm 3, 4242 ash 3, 9191 x 3, 9191 X 3], at: mar02, exit: 3, says: ["4242", "9191", stg]}
    - {put: [1 oak 4, 1 fir 4], at: mar02, exit: 3}

rows_of_equal_time_and_order_that_differ_are_bad:
  like: feed
  steps:
    - {put: [4242 oak mar01 U, 4242 elm mar01 U, 4242 ash mar02 U], exit: 3, says: "4242"}
    - {put: [4242 oak mar01 U, 4242 oak mar01 D], exit: 3, says: "4242"}
    - {put: [1 oak mar01 U, 1 x mar02 D, 1 y mar02 D], rows: [oak mar01 mar02 0]}
    - {put: [1 oak mar01 U, 1 elm mar01 U], exit: 3}

a_null_key_or_time_is_bad:
  like: feed
  steps:
    - {put: [1 oak mar01 U, ~ elm mar01 U], exit: 3, says: [id, "NULL"]}
    - {put: [1 oak mar01 U, 4242 elm ~ U], exit: 3, says: [ts, "NULL", "4242"]}
    - {put: [4242 ~ ~ D], exit: 3, says: ts}

a_time_at_or_past_open_is_bad:
  like: dated
  job: {target: {valid_to: {open: 2050-01-01}}}
  steps:
    - {put: [4242 oak 2050-01-01], exit: 3, says: ["4242", open]}
    - {put: [4242 oak 2060-01-01], exit: 3}
    - {put: [1 oak 2049-12-31], rows: [1 oak 2049-12-31 2050-01-01 1]}

text_is_never_cut_to_fit:
  like: undated
  tables:
    stg: "id varchar(20), name varchar(20)"
    dim: "scd_id $identity, id varchar(4), name varchar(4), valid_from $time, valid_to $time, is_current int"
  except: {sqlite: it stores text of any length}
  steps:
    - {put: [1 pine, 4242 pines], exit: 3, says: [name, "4242"]}
    - {put: [1 pine], at: mar01}
    - {put: [1 pinery], at: mar02, exit: 3, says: name}
    - {put: [1 'pine  '], at: mar02, exit: 3, says: name}
    - {put: [12345 oak], at: mar02, exit: 3, says: id}

length_is_counted_in_characters:
  like: undated
  tables: {dim: "scd_id $identity, id int, name varchar(3), valid_from $time, valid_to $time, is_current int"}
  except: {virtuoso: its varchar counts bytes}
  steps:
    - {put: [1 é東😀], at: mar01, rows: [1 é東😀 mar01 ~ 1]}

a_null_for_a_not_null_column_is_bad_except_in_a_delete:
  like: feed
  tables: {dim: "scd_id $identity, id int NOT NULL, name varchar(5) NOT NULL, valid_from $time NOT NULL, valid_to $time, is_current int NOT NULL"}
  steps:
    - {put: [1 oak mar01 U, 4242 ~ mar01 U], exit: 3, says: [name, "4242"]}
    - {put: [1 oak mar01 U, 1 ~ mar02 D, 1 much_too_long mar03 D], rows: [oak mar01 mar02 0]}

a_value_that_does_not_convert_changes_nothing:
  like: undated
  tables: {dim: "scd_id $identity, id int, name int, valid_from $time, valid_to $time, is_current int"}
  only: {mariadb mysql postgres: the others store what they are given}
  steps:
    - {put: [1 12], at: mar01}
    - {put: [1 13, 2 12abc], at: mar02, exit: 3, says: [id=2, column name]}

reject_loads_the_rest_and_a_rejected_key_is_not_missing:
  like: snapshot
  job: {on_bad_row: reject}
  then_undo: true
  steps:
    - {put: [1 oak, 2 elm, 3 ash], at: mar01}
    - put: [1 fir, 2 heads, 2 tails, ~ orphan]
      at: mar02
      counts: {status: ok, read: 4, rejected: 3, changed: 1, deleted: 1}
      rows: [1 oak mar01 mar02 0, 1 fir mar02 ~ 1, 2 elm mar01 ~ 1, 3 ash mar01 mar02 0]
    - {at: mar03}
    - {do: rejects j, says: [heads, tails, orphan, "NULL"], lines: [{}, {}, {}]}

each_kind_of_bad_row_is_rejected_whole:
  like: feed
  tables:
    stg: "id int, name varchar(20), ts $time, op char(1), note varchar(20)"
    dim: "scd_id $identity, id int, name varchar(20) NOT NULL, valid_from $time, valid_to $time, is_current int"
  job: {on_bad_row: reject, late_window: 2d, ignore: note, target: {valid_to: {open: 2050-01-01}}}
  steps:
    - {put: [1 oak mar01 U ~, 1 oak mar20 U ~]}
    - put: [~ a mar01 U no_key, 2 a ~ U no_time, 3 a 2051-01-01 U too_far, 4 ~ mar01 U no_name, 1 elm mar05 U too_late, 1 ash mar21 U fine]
      counts: {read: 6, rejected: 5, changed: 1}
      rows: [oak mar01 mar21 0, ash mar21 2050-01-01 1]
    - {do: rejects j, says: [no_key, no_time, too_far, no_name, too_late, late_window], never_says: fine, lines: [{}, {}, {}, {}, {}]}

a_text_too_long_is_rejected_uncut:
  like: snapshot
  tables: {dim: "scd_id $identity, id int, name varchar(4), valid_from $time, valid_to $time, is_current int"}
  job: {on_bad_row: reject}
  except: {sqlite: it stores text of any length}
  steps:
    - {put: [1 pine, 2 oak], at: mar01}
    - {put: [1 "pine's🌲cone", 2 oak], at: mar02, counts: {rejected: 1, deleted: 0}, as_after: 1}
    - {do: rejects j, says: "pine's🌲cone", lines: [{}]}

a_rejected_row_leaves_staging_and_no_mark_on_history:
  like: dated
  job: {on_bad_row: reject, source: {after_load: delete}}
  steps:
    - {put: [1 oak mar01, 1 heads mar09, 1 tails mar09], counts: {rejected: 2}, ask: {SELECT id FROM stg: []}}
    - {put: [1 elm mar05], counts: {late: 0, changed: 1}, rows: [1 oak mar01 mar05 0, 1 elm mar05 ~ 1]}
    - {do: rejects j, says: [heads, tails]}
