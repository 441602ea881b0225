/* What scdd knows between runs. Each struct is stored as JSON, with its members' names as keys. */
#pragma once

#include "store/store.h"

/* A row of scdd_targets. A time is MICROS_MIN while it is unknown. */
typedef struct {
    gint64 step;           /* counts the committed runs */
    gint64 generation;     /* counts how often somebody else emptied the target */
    gint64 undo_floor;     /* no step up to this one can be undone */
    gint64 last_drop;      /* the last step that forgot a remembered row */
    gint64 last_key;       /* the highest surrogate key that was counted up */
    gint64 writes;         /* counts the runs and undos that changed the target */
    gint64 erased_columns; /* how many the table of erased keys had after the last erase */
    gboolean had_rows;
    gboolean only_others_wrote; /* no load has written to the table since it was taken over */
    Micros taken_over;          /* the newest start in the history that scdd found there */
    Micros newest_row;          /* only a hint for the strategy */
    json_t *columns;            /* the names of those that runs have loaded */
    json_t *fills;              /* for each added column, the newest start when it was added */
} TargetState;

/* A row of scdd_jobs: how far the job has read. It holds for one generation of one target. */
typedef struct {
    const char *target;
    gint64 generation;
    const char *watermark;
    const char *watermark_of; /* the table and column */
    const char *read_as;      /* a digest of `query` and `where` */
    gboolean keeps_marks;     /* see source/marks.h */
    const char *checksum;     /* of the rows at or past the watermark, when the last run ended */
    Micros snapshot_at;       /* the newest date loaded */
    json_t *dates;            /* all that were loaded after dates_since, in order */
    Micros dates_since;
    json_t *feeds;   /* for each of `feeds` by its name, a Progress of its own */
    json_t *facts;   /* what describes each of `facts` whose rows were all looked at */
    gint64 facts_at; /* the target's count of writes when they were last right */
} Progress;

typedef struct {
    TargetState target;
    Progress progress;
} State;

/* The versions that a run inserted, where the journal does not list them. See load/digest.h. */
typedef struct {
    gint64 first, last; /* surrogate keys */
    gint64 count;
    json_t *digests; /* for each column */
} Inserted;

/* scdd_runs.undo_state: what undo needs, besides the journal, to take a run back. */
typedef struct {
    const TargetState *target; /* before the run; NULL if it wrote no version */
    const Progress *job;       /* likewise; NULL if it stayed as it was */
    json_t *columns;           /* those in the journal, each "written", "inherited" or "other" */
    const Inserted *inserted;  /* or NULL */
    json_t *backfilled;        /* the date, if the run loaded an older snapshot */
    gboolean deleted_staging;
    gboolean repair;
    gboolean removed; /* rows of the target */
} UndoState;

/* Keeps the value for as long as the writer lives. */
json_t *state_keep(Writer *writer, json_t *value);
/* The progress of a job that has read nothing yet. */
Progress no_progress(const Store *store, const TargetState *target);
gboolean state_read(const Store *store, State *state, GError **error);
gboolean state_write_target(const Store *store, const TargetState *state, GError **error);
gboolean state_write_progress(const Store *store, const char *job, const Progress *progress, GError **error);
/* Gives the target its row, if it has none, so that the row can serve as a lock. Another run may be quicker.
 */
void state_add_target(const Store *store);
gboolean progress_equal(const Progress *one, const Progress *other);
/* NULL if there is nothing to take back. */
char *undo_state_text(const UndoState *state);
UndoState undo_state_parse(Writer *writer, const char *text);
gboolean pause_read(const Store *store, gboolean *paused, GError **error);
gboolean pause_write(const Store *store, const char *job, gboolean paused, GError **error);
/* As it is stored, for whichever target. */
gboolean state_read_progress(const Store *store, const char *job, Progress *progress, GError **error);
/* The job's own, if `feed` is NULL. */
Progress progress_of_feed(Writer *writer, const Progress *progress, const char *feed);
void progress_set_feed(Writer *writer, Progress *progress, const char *feed, const Progress *own);
gboolean state_drop_target(const Store *store, GError **error);
/* Edits a TargetState or an UndoState as it is stored. `names` maps former names to new ones. */
void rename_stored_columns(json_t *stored, json_t *names);
/* Edits an UndoState as it is stored. The columns are the keys of `names`. */
void forget_stored_digests(json_t *stored, json_t *names);
gboolean state_rename_columns(const Store *store, json_t *names, GError **error);
