/* The product tables that the benchmarks load, made in SQL that every engine takes. */
#pragma once

#include "bench/bench.h"

#define PRODUCT_COLUMNS "product_id, category_id, name, description, price, modified"
#define PRODUCT_TYPES                                                                                        \
    "product_id int NOT NULL, category_id int, name varchar(50), description varchar(200), "                 \
    "price decimal(10,2), modified $second"
#define DATED "{table: stg, changed_at: modified}"
#define OPEN_END "'2050-12-31 00:00:00'"

/* What staging holds in a turn. The same keys change in every turn. */
typedef struct {
    const char *name;
    gint64 changed_one_in;
    int new_percent;
    gboolean only_changes;
    gboolean shuffled;
    int more_rows;       /* of each changed key, a day apart */
    gboolean snapshot;   /* undated, and one more key in 200 is missing in each turn */
    gboolean overwrites; /* name is of type 1, and changes in one key of 100 */
    gboolean first;      /* the dimension is empty */
    gboolean remote;     /* staging is read through another connection */
} Workload;

/* Empties the database, and makes an empty stg. */
void products_reset(Database *database);

/* A table expression with the column n, from 1 to `count`. */
char *numbers(gint64 count);

/* A time on a day of 2024, counted from 0, as SQL. */
char *day_of_2024(const Database *database, int day);

/* The time n seconds into that year, as SQL. */
const char *seconds_into_2024(const Database *database);

/* Adds to stg a row for each of `count` numbers. `key`, `price` and `time` are SQL over n; `rest` follows
 * FROM. */
void stage_products(const Database *database, gint64 count, const char *key, const char *price,
                    const char *time, const char *rest);

/* Replaces stg's rows. Turn 0 is what the dimensions start with. */
void stage_turn(const Database *database, gint64 keys, const Workload *workload, int turn);

/* A dimension as a hand-written procedure keeps it, indexed, with two versions of each key. */
void make_dimension(const Database *database, const char *table, gint64 keys);

/* Writes the job j for such a dimension. `source` and `rest` are YAML: its source, and any more keys. */
void write_job(const Bench *bench, const char *table, const char *source, const char *rest);

/* Writes the job j for the table dim, which scdd creates. */
void write_plain_job(const Bench *bench);

void empty_table(const Database *database, const char *table);
void analyze(const Database *database, const char *table);

/* Fails unless the two dimensions hold the same history. */
void expect_same_history(const Database *database, const char *table, const char *other);
