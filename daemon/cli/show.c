#include "command/show.h"
#include "base/error.h"
#include "cli/command.h"
#include "cli/options.h"
#include "cli/table.h"
#include "store/values.h"

#include <string.h>

static char *as_of;
static gboolean csv;

static const GOptionEntry options[] = {
    {"as-of", 0, 0, G_OPTION_ARG_STRING, &as_of, "Show only the versions that held at this time", "TIME"},
    {"csv", 0, 0, G_OPTION_ARG_NONE, &csv, "Print CSV, with a header; NULL is an empty field without quotes",
     NULL},
    G_OPTION_ENTRY_NULL,
};

typedef struct {
    Micros start, end;
    gboolean tombstone;
} Span;

typedef struct {
    gint64 count;
    TextTable *table;
    json_t *row_before, *key_before;
    GArray *spans; /* of Span, if one key's timeline is to be drawn */
} View;

static void print_as_json(const ShownVersion *version, gpointer view)
{
    ((View *)view)->count++;
    print_json(json_incref(version->row));
}

static void print_csv_field(const char *text, gboolean first)
{
    gboolean quoted = text && (!*text || strpbrk(text, ",\"\r\n"));
    fputs(first ? (quoted ? "\"" : "") : (quoted ? ",\"" : ","), stdout);
    for (; text && *text; text++)
        fputs(*text == '"' ? "\"\"" : (char[]){*text, '\0'}, stdout);
    fputs(quoted ? "\"" : "", stdout);
}

static void print_as_csv(const ShownVersion *version, gpointer view)
{
    for (gboolean header = ((View *)view)->count++ == 0;; header = FALSE) {
        const char *name;
        json_t *value;
        gboolean first = TRUE;
        json_object_foreach(version->row, name, value)
        {
            g_autofree char *text = header ? g_strdup(name) : value_to_text(value);
            print_csv_field(text, first);
            first = FALSE;
        }
        putchar('\n');
        if (!header)
            return;
    }
}

static TextTable *table_for(json_t *row)
{
    g_autoptr(GPtrArray) headings = g_ptr_array_new();
    const char *name;
    json_t *value;
    json_object_foreach(row, name, value) g_ptr_array_add(headings, (gpointer)name);
    g_ptr_array_add(headings, NULL);
    return text_table_new((const char *const *)headings->pdata);
}

/* A value that differs from that of the key's version before has a star. */
static void print_in_table(const ShownVersion *version, gpointer data)
{
    View *view = data;
    view->table = view->count++ ? view->table : table_for(version->row);
    gboolean follows = json_equal(version->key, view->key_before);
    const char *name;
    json_t *value;
    json_object_foreach(version->row, name, value)
    {
        gboolean changed = follows && !g_strv_contains((const char *const *)version->own_columns, name)
            && !json_equal(value, json_object_get(view->row_before, name));
        g_autofree char *text = value_to_text(value);
        g_autofree char *marked = changed ? g_strconcat(text ? text : "NULL", "*", NULL) : NULL;
        text_table_add(view->table, changed ? STYLE_WARNING : STYLE_PLAIN, changed ? marked : text);
    }
    json_decref(view->row_before);
    json_decref(view->key_before);
    view->row_before = json_incref(version->row);
    view->key_before = json_incref(version->key);
    if (view->spans && version->start != MICROS_MIN)
        g_array_append_val(view->spans, ((Span){version->start, version->end, version->tombstone}));
}

enum { BAR_WIDTH = 48, MOST_BARS = 60 };

static void draw_span(const Span *span, Micros from, Micros to)
{
    char bar[BAR_WIDTH + 2] = {0};
    double scale = (BAR_WIDTH - 6) / (double)MAX(to - from, 1);
    int left = (int)((double)(MAX(span->start, from) - from) * scale);
    int right = span->end == MICROS_MAX
        ? BAR_WIDTH
        : MAX((int)((double)(CLAMP(span->end, from, to) - from) * scale), left + 1);
    for (int i = 0; i <= BAR_WIDTH; i++)
        bar[i] = (char)(i < left || i > right ? ' ' : span->tombstone ? 'x' : '=');
    bar[right] = span->end == MICROS_MAX ? '>' : ')';
    bar[left] = '[';
    print_styled(stdout,
                 span->tombstone               ? STYLE_BAD
                     : span->end == MICROS_MAX ? STYLE_GOOD
                                               : STYLE_PLAIN,
                 bar);
    printf("  %s to %s%s\n", micros_show(span->start).text,
           span->end == MICROS_MAX ? "now" : micros_show(span->end).text,
           span->tombstone                ? ", deleted"
               : span->end <= span->start ? ", empty"
                                          : "");
}

static void draw_timeline(const GArray *spans)
{
    if (!spans->len)
        return;
    const Span *first = &g_array_index(spans, Span, spans->len > MOST_BARS ? spans->len - MOST_BARS : 0),
               *last = &g_array_index(spans, Span, spans->len - 1);
    Micros from = first->start, to = last->end == MICROS_MAX ? last->start : MAX(last->end, last->start);
    /* A first version that starts in 1900 would squeeze the others into one column. */
    if (last > first && to > first[1].start && first[1].start - from > 10 * (to - first[1].start))
        from = first[1].start - (to - first[1].start) / 4;
    putchar('\n');
    for (const Span *span = first; span <= last; span++)
        draw_span(span, from, to);
}

static int show(const Invocation *call, GError **error)
{
    Moment time = {0};
    if (!call->words[0])
        return command_only_job(call, error) != NULL;
    if (csv && call->json)
        return error_set(error, ERROR_WRONG, "give only one of --csv and --json");
    const Job *job =
        parse_as_of(as_of, &time, error) ? config_find_job(call->config, call->words[0], error) : NULL;
    if (!job)
        return 0;
    GStrv key = call->words + 1;
    g_autoptr(GArray) spans = g_array_new(FALSE, FALSE, sizeof(Span));
    View view = {.spans = key[0] && !time.set ? spans : NULL};
    if (!show_job(job, key, time,
                  call->json ? print_as_json
                      : csv  ? print_as_csv
                             : print_in_table,
                  &view, error))
        g_prefix_error(error, "job %s: ", job->name);
    else if (!view.count)
        print_notice(job->name, key[0] ? "that key has no such version" : "there is no such version");
    g_clear_pointer(&view.table, text_table_finish);
    draw_timeline(spans);
    json_decref(view.row_before);
    json_decref(view.key_before);
    return 0;
}

const Command command_show = {.name = "show",
                              .usage = "JOB [KEY...]",
                              .summary = "Show a key's versions, or the dimension at a time",
                              .options = options,
                              .run = show};
