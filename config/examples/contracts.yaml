# yaml-language-server: $schema=../scdd.schema.json
#
# One history from three tables that each date their rows in their own way.

connections:
  dw: {odbc: "DRIVER={PostgreSQL Unicode};SERVER=localhost;DATABASE=dw;UID=etl"}

jobs:
  contract:
    schedule: {every: 1h}
    sources:
      # No dates: the holder's name is true for all time.
      - table: crm.holder
      # Each rate holds until the contract's next one.
      - table: billing.rate
        starts_at: applies_from
        compute: {monthly_fee: "fee_cents / 100.0"}
      # A contract has a version only while one of its terms runs.
      - table: crm.term
        starts_at: first_day
        ends_at: {column: last_day, inclusive: true}
        required: true
    target: {table: marts.dim_contract, precision: day}
    key: contract_no
    ignore: fee_cents

  # A plain table with one row a contract, refreshed whenever the history changes.
  contract_now:
    depends_on: contract
    source:
      query: SELECT contract_no, holder_name, monthly_fee FROM marts.dim_contract WHERE is_current
      mode: snapshot
    target: marts.contract_now
    key: contract_no
    track: []
