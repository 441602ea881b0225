#include "survey/validity.h"

#include "layout/columns.h"
#include "survey/names.h"
#include "survey/sample.h"

#define YEAR (365 * G_TIME_SPAN_DAY)

/* What may lie between an end and the next start: nothing, or one tick. */
static const struct {
    GTimeSpan span;
    Precision precision;
    const char *words;
} joints[] = {
    {0, PRECISION_OF_COLUMN, "exactly when"},
    {G_TIME_SPAN_DAY, PRECISION_DAY, "a day before"},
    {G_TIME_SPAN_SECOND, PRECISION_SECOND, "a second before"},
    {G_TIME_SPAN_MILLISECOND, PRECISION_MILLISECOND, "a millisecond before"},
    {1, PRECISION_MICROSECOND, "a microsecond before"},
};

enum { JOINTS = G_N_ELEMENTS(joints) };

static gboolean same_key(const GArray *versions, guint one, guint other)
{
    return one < versions->len && other < versions->len
        && SAMPLED_AT(versions, one)->key == SAMPLED_AT(versions, other)->key;
}

/* Returns their sum. */
static guint count_joints(const GArray *versions, guint counts[JOINTS])
{
    guint all = 0;
    for (guint i = 0; i < versions->len; i++) {
        const Sampled *version = SAMPLED_AT(versions, i);
        if (!same_key(versions, i, i + 1) || version->start == MICROS_MIN
            || version[1].start <= version->start)
            continue;
        for (int joint = 0; joint < JOINTS; joint++) {
            gboolean meets = version->end == version[1].start - joints[joint].span;
            counts[joint] += meets;
            all += meets;
        }
    }
    return all;
}

static GPtrArray *unexplained_times(const Surveyor *surveyor)
{
    GPtrArray *times = g_ptr_array_new();
    for (guint i = 0; i < surveyor->target->columns->len; i++) {
        Column *column = table_column_at(surveyor->target, i);
        if (holds_times(surveyor, column) && !table_find(surveyor->source, column->name, NULL)
            && (column == surveyor->own[USE_START] || column == surveyor->own[USE_END]
                || !is_own_column(surveyor, column)))
            g_ptr_array_add(times, column);
    }
    return times;
}

/* Whatever they are called, the columns of validity are those in which one version's end meets the next
 * start. */
static gboolean find_columns_by_rows(Surveyor *surveyor, const GPtrArray *times, GError **error)
{
    enum { MOST_TRIED = 5 };
    guint tried = MIN(times->len, MOST_TRIED);
    for (guint pair = 0; pair < tried * tried; pair++) {
        if (pair / tried == pair % tried)
            continue;
        const Column *start = surveyor->own[USE_START] = times->pdata[pair / tried];
        const Column *end = surveyor->own[USE_END] = times->pdata[pair % tried];
        if (!sample_versions(surveyor, error))
            return FALSE;
        guint counts[JOINTS] = {0}, reversed = 0;
        for (guint i = 0; i < surveyor->versions->len; i++)
            reversed += SAMPLED_AT(surveyor->versions, i)->start == MICROS_MIN
                || SAMPLED_AT(surveyor->versions, i)->end < SAMPLED_AT(surveyor->versions, i)->start;
        if (count_joints(surveyor->versions, counts) > reversed) {
            survey_ask(surveyor->survey, "target.valid_from",
                       "The names are unusual, but %s of one version meets %s of the next.", end->name,
                       start->name);
            return TRUE;
        }
    }
    surveyor->own[USE_START] = surveyor->own[USE_END] = NULL;
    return sample_versions(surveyor, error);
}

/* Overwriting a table that does keep history would destroy it, so any sign of history leaves the job unfit to
 * run. */
static gboolean read_table_without_validity(Surveyor *surveyor, const GPtrArray *times, GError **error)
{
    gboolean repeats = FALSE;
    if (surveyor->key->len && !has_repeats(surveyor, surveyor->target, surveyor->key, &repeats, error))
        return FALSE;
    guint dated = 0;
    for (guint i = 0; i < times->len; i++) {
        const Column *column = times->pdata[i];
        dated += suggests(surveyor, column, USE_START) || suggests(surveyor, column, USE_END)
            ? 2
            : kind_is_time(column->kind);
    }
    if (repeats || dated > 1 || surveyor->own[USE_CURRENT] || surveyor->own[USE_NUMBER]) {
        survey_ask(
            surveyor->survey, "target.valid_from",
            "%s seems to keep history, but its columns of validity were not found. Name two columns of "
            "dates or timestamps as valid_from and valid_to.",
            surveyor->target->name);
        return TRUE;
    }
    surveyor->job->track = g_new0(char *, 1);
    survey_ask(
        surveyor->survey, "track",
        "%s has no columns of validity, so it is loaded as a plain table: a change overwrites the key's "
        "row. To keep history, add valid_from and valid_to to it and run init again.",
        surveyor->target->name);
    return TRUE;
}

static int by_value(gconstpointer a, gconstpointer b)
{
    Micros one = *(const Micros *)a, other = *(const Micros *)b;
    return (one > other) - (one < other);
}

/* Sorts the times. Returns how often the commonest occurs. */
static guint commonest_time(GArray *times, Micros *commonest)
{
    g_array_sort(times, by_value);
    guint most = 0;
    for (guint i = 0, run = 0; i < times->len; i++) {
        run = i && g_array_index(times, Micros, i) == g_array_index(times, Micros, i - 1) ? run + 1 : 1;
        if (run > most)
            *commonest = g_array_index(times, Micros, i);
        most = MAX(most, run);
    }
    return most;
}

static void set_open_end(Surveyor *surveyor, Micros open)
{
    /* PostgreSQL's "infinity" is no time that a job file can hold, but is at or past any. */
    Moment last_day;
    moment_parse("9999-12-31", &last_day);
    surveyor->open = open > last_day.micros + G_TIME_SPAN_DAY ? last_day.micros : open;
    surveyor->job->target.valid_to.open = (Moment){.set = TRUE, .micros = surveyor->open};
}

static void read_open_end(Surveyor *surveyor)
{
    Survey *survey = surveyor->survey;
    Micros now = g_get_real_time(), commonest = 0;
    g_autoptr(GArray) far = g_array_new(FALSE, FALSE, sizeof(Micros));
    g_autoptr(GArray) near = g_array_new(FALSE, FALSE, sizeof(Micros));
    guint nulls = 0;
    for (guint i = 0; i < surveyor->versions->len; i++) {
        Micros end = SAMPLED_AT(surveyor->versions, i)->end;
        nulls += end == MICROS_MAX;
        if (end != MICROS_MAX && end > now && !same_key(surveyor->versions, i, i + 1))
            g_array_append_val(end > now + 10 * YEAR ? far : near, end);
    }
    guint agreeing = commonest_time(far, &commonest);
    if (agreeing) {
        set_open_end(surveyor, g_array_index(far, Micros, 0));
        if (agreeing < far->len || nulls)
            survey_ask(survey, "target.valid_to",
                       "Open versions do not all end alike. NULL and every time from %s on are read as open, "
                       "and that time is written.",
                       micros_show(surveyor->open).text);
        else if (commonest == MICROS_MAX - 1)
            survey_ask(survey, "target.valid_to",
                       "Open versions end at infinity. New ones get this date instead.");
    } else if (!nulls && commonest_time(near, &commonest)) {
        set_open_end(surveyor, commonest);
        survey_ask(survey, "target.valid_to", "This `open` is near. If it is a real end, remove it.");
    } else if (!nulls && surveyor->own[USE_END]->required) {
        set_open_end(surveyor, MICROS_MAX);
        survey_ask(survey, "target.valid_to",
                   "No open version shows what an open end is, and the column is NOT NULL. Check `open`.");
    } else if (!nulls) {
        survey_ask(survey, "target.valid_to",
                   "No open version shows what an open end is. NULL is written; for a date, set `open`.");
    }
}

static void set_tick(Surveyor *surveyor, GTimeSpan tick, Precision precision)
{
    if (tick != surveyor->tick)
        surveyor->job->target.precision = precision;
    surveyor->tick = tick;
}

static void read_precision_of_starts(Surveyor *surveyor)
{
    gboolean dates = surveyor->versions->len > 0, midnights = dates;
    for (guint i = 0; i < surveyor->versions->len; i++) {
        dates &= SAMPLED_AT(surveyor->versions, i)->date_only;
        midnights &= SAMPLED_AT(surveyor->versions, i)->start % G_TIME_SPAN_DAY == 0;
    }
    if (dates && !kind_is_time(surveyor->own[USE_START]->kind))
        set_tick(surveyor, G_TIME_SPAN_DAY, PRECISION_DAY);
    else if (midnights && surveyor->tick != G_TIME_SPAN_DAY)
        survey_tell(surveyor->survey, "target.precision",
                    "Every version starts at midnight. `precision: day` would keep it so.");
}

static void read_joints(Surveyor *surveyor)
{
    guint counts[JOINTS] = {0}, all = count_joints(surveyor->versions, counts), usual = 0;
    for (guint joint = 1; joint < JOINTS; joint++)
        usual = counts[joint] > counts[usual] ? joint : usual;
    if (!all)
        survey_ask(
            surveyor->survey, "target.valid_to",
            "No two versions meet, so a version will end exactly when the next starts. If it should end "
            "one tick before, set `inclusive: true`.");
    else if (counts[usual] < all - all / 10)
        survey_ask(surveyor->survey, "target.valid_to",
                   "Only %u of %u versions end %s the next starts. Check `inclusive`.", counts[usual], all,
                   joints[usual].words);
    else
        survey_tell(surveyor->survey, "target.valid_to", "A version ends %s the next starts.",
                    joints[usual].words);
    surveyor->job->target.valid_to.inclusive = usual > 0;
    if (usual)
        set_tick(surveyor, joints[usual].span, joints[usual].precision);
    else
        read_precision_of_starts(surveyor);
}

/* A start in 1970 or before that keys share stands for "always"; a later one is the day of the first load. */
static void read_first_start(Surveyor *surveyor)
{
    g_autoptr(GArray) starts = g_array_new(FALSE, FALSE, sizeof(Micros));
    for (guint i = 0; i < surveyor->versions->len; i++)
        if (!same_key(surveyor->versions, i, i - 1))
            g_array_append_val(starts, SAMPLED_AT(surveyor->versions, i)->start);
    Micros first = MICROS_MIN;
    guint sharing = commonest_time(starts, &first);
    if (first == MICROS_MIN || first > G_TIME_SPAN_DAY)
        return;
    if (2 * sharing > starts->len)
        surveyor->job->target.valid_from.first = (Moment){.set = TRUE, .micros = first};
    if (sharing < starts->len)
        survey_ask(surveyor->survey, "target.valid_from",
                   "%u of %u keys start at %s. With `first`, every new key does.", sharing, starts->len,
                   micros_show(first).text);
}

gboolean read_validity(Surveyor *surveyor, GError **error)
{
    const Column **own = surveyor->own;
    if (!surveyor->target->exists)
        return TRUE;
    g_autoptr(GPtrArray) times = unexplained_times(surveyor);
    if (!(own[USE_START] && own[USE_END] ? sample_versions(surveyor, error)
                                         : find_columns_by_rows(surveyor, times, error)))
        return FALSE;
    if (!own[USE_START] || !own[USE_END])
        return read_table_without_validity(surveyor, times, error);
    Writer *writer = surveyor->session->writer;
    surveyor->job->target.valid_from.column = g_strdup(own[USE_START]->name);
    surveyor->job->target.valid_to.column = g_strdup(own[USE_END]->name);
    surveyor->tick = MAX(tick_of_column(writer, own[USE_START]), tick_of_column(writer, own[USE_END]));
    read_open_end(surveyor);
    read_joints(surveyor);
    read_first_start(surveyor);
    return TRUE;
}
