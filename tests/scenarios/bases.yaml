# What scenarios start from with `like`. Their own keys are laid over these.

undated:  # rows take the run's time
  tables: {stg: "id int, name varchar(20)"}
  job: {source: {table: stg}, target: {table: dim}, key: id}
  show: id, name, valid_from, valid_to, is_current

snapshot:
  like: undated
  job: {source: {mode: snapshot}}

dated:
  like: undated
  tables: {stg: "id int, name varchar(20), ts $time"}
  job: {source: {changed_at: ts}}

dated_snapshot:
  like: dated
  job: {source: {mode: snapshot}}

dated_by_snapshot:
  like: snapshot
  tables: {stg: "id int, name varchar(20), taken date"}
  job: {source: {snapshot_at: taken}}

feed:  # for the history of one key, so the key is not shown
  like: dated
  tables: {stg: "id int, name varchar(20), ts $time, op char(1)"}
  job: {source: {deleted_when: {column: op, in: [D]}}}
  show: name, valid_from, valid_to, is_current

tombstones:
  like: feed
  job: {target: {deleted_flag: gone}}
  show: name, valid_from, valid_to, is_current, gone

marked:  # rows take the run's time, and are chosen by a watermark
  like: undated
  tables: {stg: "id int, name varchar(20), mark $time"}
  job: {source: {watermark: mark}}
  only: {update_insert: "it does not depend on `apply`"}
  show: id, name, is_current

existing:  # a target that somebody else made
  like: undated
  tables:
    dim: "scd_id $identity, id int, name varchar(20), valid_from $time, valid_to $time, is_current int"

existing_feed:
  like: feed
  tables:
    dim: "scd_id $identity, id int, name varchar(20), valid_from $time, valid_to $time, is_current int"

looking:  # for what does not depend on how rows are written
  like: undated
  only: {update_insert: "it does not depend on `apply`"}

sources:
  tables:
    who: "id int, name varchar(20)"
    wage: "id int, pay int, since date"
    post: "id int, role_ varchar(20), first_day date, last_day date"
  job: {key: id, target: {table: dim, precision: day}}
  show: pay, role_, valid_from, valid_to, is_current

partial:
  like: feed
  tables: {stg: "id int, a varchar(9), b varchar(9), ts $time, op char(1)"}
  job: {source: {unchanged_when: {in: [null]}}}
  show: a, b, valid_from, valid_to

two_feeds:
  tables: {crm: "id int, name varchar(9), ts $time, op char(1)", till: "id int, tier varchar(9), paid $time"}
  job:
    feeds: [{table: crm, changed_at: ts, deleted_when: op}, {table: till, changed_at: paid}]
    target: {table: dim}
    key: id
  show: name, tier, valid_from, valid_to

numbered:
  like: feed
  tables: {stg: "id int, name varchar(20), lsn bigint, ts $time, op char(1)"}
  job: {source: {sequence: lsn}}
  show: name, valid_from, valid_to

star:
  like: feed
  tables:
    dim: "scd_id $identity, id int, name varchar(20), guessed int, valid_from $time, valid_to $time"
    sale: "n int PRIMARY KEY, buyer int, sold $time, sk bigint"
  job:
    target: {unknown: {surrogate_key: -1, values: {name: nobody}}}
    facts: [{table: sale, surrogate_key: sk, key: buyer, at: sold}]
  show: id, name, valid_from, valid_to

people:
  like: dated
  tables: {stg: "id int, name varchar(20), mail varchar(20), tier int, ts $time"}
  job: {track: [name, tier], overwrite: mail, personal: [name, mail], erased_as: {name: gone}}
  only: {update_insert: "it does not depend on `apply`"}
  show: id, name, mail, tier
