/* How classify joins the source to the target. Every strategy gives the same change set; only the time
 * differs. */
#pragma once

#include "load/join_buffer.h"
#include "load/known.h"

/* What a strategy is chosen by. A size that cannot matter is left 0. */
typedef struct {
    gint64 source_rows;
    gboolean source_is_estimated;
    gint64 source_keys;
    gint64 remembered; /* rows in the memory table */
    gint64 versions, current_versions;
    gint64 key_blocks; /* that a census of the target could fill */
    HashLimits hashing;
    gint64 shown_by_closed;        /* among the source's first 400 rows */
    gint64 unflagged;              /* versions of those rows' keys */
    gint64 filtered, out_of_order; /* among 400 rows from its middle */
    gboolean has_spare_core;       /* and a second connection that could use it */
} Sizes;

typedef struct {
    gboolean reads_target_whole; /* else each key is looked up */
    gboolean widens_buffer;      /* for that; see join_buffer.h */
    const char *current_index;   /* reads only the current versions, through this index */
    gboolean counts_in_join;     /* else the source is counted in a pass of its own */
    gboolean
        drops_old_rows; /* those that closed versions show, as in a staging table that is never cleared */
    /* Rows past this time are kept even if they are known. A key with two current versions then shows twice,
     * so it needs no second look. MICROS_MIN keeps every row, and MICROS_MAX none. */
    Micros keeps_known_after;
    gboolean filters_early;      /* drops the known rows before their times are read, where those are text */
    gboolean sorts_source;       /* before that filter, so that its lookups walk the index */
    gboolean joins_by_flag;      /* see current_flag.h */
    gboolean checks_source_keys; /* for that, only their flags are read, not the whole target */
    gboolean takes_census;       /* see census.h */
    gboolean indexes_snapshot;   /* to look up the keys that may be missing; else they are hashed */
    gboolean chains;             /* see chains.h */
    gboolean chains_in_join;     /* else only once the join has kept several rows of a key */
    gboolean overwrites;         /* see overwrites.h */
    gint64 bulk_from;            /* so many rows are worth the shortcuts for bulk writes */
    gboolean resolves_all;       /* SQL drops known rows, but decides no other */
    gboolean timeline_only;      /* SQL drops and decides nothing */
} Strategy;

/* Whether the join reads the source's own table, and each of its rows once. */
gboolean can_count_in_join(const Layout *layout, const Past *past);
/* Whether a second connection could read the source, and the run touches no key that it lacks. */
gboolean can_check_source_keys(const Layout *layout);
gboolean can_drop_old_rows(const Layout *layout);
/* Whether the source is so small that no other size matters. */
gboolean source_is_small(const Sizes *sizes);
/* Whether an estimate will do until the join has counted the rows. With a second join, a pass of its own
 * costs less. */
gboolean counting_can_wait(const Sizes *sizes);
/* Lookups pay while the source is small beside the target; past that, reading both whole does. */
gboolean source_is_large(const Sizes *sizes);
/* A version costs more through an index than in a scan, so the index pays only for so few of them. */
gboolean index_pays_for(gint64 rows, const Sizes *sizes);
/* A row past this time is newer than all before it, and so is seldom known. MICROS_MAX if there is no such
 * time. */
Micros time_of_new_rows(const Layout *layout, const Past *past);
Strategy choose_strategy(const Layout *layout, const Past *past, const Sizes *sizes);
/* The strategy that the words name, as far as the job allows it. docs/testing.md lists them. */
Strategy force_strategy(const Layout *layout, const Past *past, const char *words);
/* Whether a row's time can be compared with a version's start as text, through an index on the key. */
gboolean can_filter_early(const Layout *layout);
/* Takes from a strategy what the job's rules do not allow SQL to decide. */
Strategy fit_strategy(const Layout *layout, Strategy strategy);
