#include "cli/table.h"

#include <unistd.h>

/* Widths are measured over this many rows at a time, so that memory stays flat. */
enum { ROWS_HELD = 1000 };

typedef struct {
    char *text;
    Style style;
} Cell;

struct TextTable {
    guint columns;
    guint *widths;
    GArray *cells;
    gboolean has_rows;
};

static guint width_on_screen(const char *text)
{
    guint width = 0;
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar letter = g_utf8_get_char(text);
        width += g_unichar_iszerowidth(letter) ? 0 : g_unichar_iswide(letter) ? 2 : 1;
    }
    return width;
}

static void clear_cell(gpointer cell)
{
    g_free(((Cell *)cell)->text);
}

static void print_held(TextTable *table)
{
    gboolean aligned = isatty(STDOUT_FILENO);
    for (guint i = 0; i < table->cells->len; i++) {
        const Cell *cell = &g_array_index(table->cells, Cell, i);
        guint column = i % table->columns;
        print_styled(stdout, cell->style, cell->text);
        if (column == table->columns - 1)
            putchar('\n');
        else if (aligned)
            printf("%*s", (int)(table->widths[column] - width_on_screen(cell->text) + 2), "");
        else
            putchar('\t');
    }
    g_array_set_size(table->cells, 0);
}

TextTable *text_table_new(const char *const *headings)
{
    TextTable *table = g_new0(TextTable, 1);
    table->columns = g_strv_length((GStrv)headings);
    table->widths = g_new0(guint, table->columns);
    table->cells = g_array_new(FALSE, FALSE, sizeof(Cell));
    g_array_set_clear_func(table->cells, clear_cell);
    for (; *headings; headings++)
        text_table_add(table, STYLE_BOLD, *headings);
    table->has_rows = FALSE;
    return table;
}

void text_table_add(TextTable *table, Style style, const char *text)
{
    Cell cell = {visible_text(text ? text : "NULL"), !text && style == STYLE_PLAIN ? STYLE_DIM : style};
    guint *width = &table->widths[table->cells->len % table->columns];
    *width = MAX(*width, width_on_screen(cell.text));
    g_array_append_val(table->cells, cell);
    table->has_rows = TRUE;
    if (table->cells->len == table->columns * ROWS_HELD)
        print_held(table);
}

void text_table_add_number(TextTable *table, gint64 number)
{
    g_autofree char *text = g_strdup_printf("%" G_GINT64_FORMAT, number);
    text_table_add(table, STYLE_PLAIN, text);
}

void text_table_finish(TextTable *table)
{
    if (table->has_rows)
        print_held(table);
    g_array_unref(table->cells);
    g_free(table->widths);
    g_free(table);
}
