# yaml-language-server: $schema=../scdd.schema.json
#
# A warehouse on MySQL whose dimensions exist already and share their column names.

connections:
  dw:
    odbc: "DRIVER={MariaDB Unicode};SERVER=${DW_HOST:-127.0.0.1};DATABASE=dw;UID=etl"
    password_file: dw.password
  shop:
    odbc: "DSN=shop_replica"

service:
  workers: 2
  metrics_file: /var/lib/scdd/scdd.prom

x-house-style: &house-style
  valid_from: {column: start_date, first: 1900-01-01}
  valid_to: {column: end_date, open: 9999-12-31}
  current_flag: {column: current_ind, current: Y, expired: N}

jobs:
  # A full extract each night, read straight from another database.
  store:
    connection: dw
    schedule: {cron: "15 3 * * mon-sat", timezone: Europe/Lisbon}
    source:
      connection: shop
      query: SELECT code AS store_code, name, city, manager FROM stores WHERE NOT is_test
      mode: snapshot
      max_deletes: 5%
    target:
      <<: *house-style
      table: dim_store
      surrogate_key: store_sk
    key: store_code
    timeout: 30m

  # A change feed, emptied as it is loaded.
  customer:
    connection: dw
    schedule: {poll: 10s}
    source:
      table: customer_changes
      changed_at: committed_at
      order_by: log_position
      deleted_when: {column: operation, in: [D]}
      after_load: delete
    target:
      <<: *house-style
      table: dim_customer
      surrogate_key: customer_sk
      deleted_flag: is_deleted
    key: customer_no
    track: [segment, home_store]
    overwrite: [email, phone]
    fixed: signed_up_on
    previous: {former_segment: segment}
    late_window: 30d
    on_bad_row: reject
