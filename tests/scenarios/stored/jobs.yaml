jobs:
  tree:
    source: {table: stg, changed_at: ts, watermark: seq}
    target: {table: tree, version_number: nth}
    key: id
    on_bad_row: reject
    retention: 36500d
  shelf:
    source: {table: count_, mode: snapshot, snapshot_at: taken}
    target: shelf
    key: id
    track: []
    retention: 36500d
