# yaml-language-server: $schema=scdd.schema.json
#
# Keeps the history of stg_product (product_id, name, category, price) in dim_product.
# Every key is explained in docs/job-file.md and in `man scdd.yaml`.

connections:
  dw:
    # A SQLite file in the same folder as this file.
    odbc: "DRIVER={SQLite3};Database=demo.db"
    # For MySQL or MariaDB, put these two lines in its place:
    # odbc: "DRIVER={MariaDB Unicode};SERVER=127.0.0.1;PORT=3306;DATABASE=dw;UID=etl"
    # password_file: dw.password

jobs:
  product:
    # `scdd serve` looks at the source this often, and runs the job when it has changed.
    schedule: {poll: 200ms}
    source:
      table: stg_product
      # The table holds every live product, so one that vanishes from it is closed.
      mode: snapshot
    # The first run creates this table.
    target: dim_product
    # A change in any other column opens a new version.
    key: product_id
