#include "session/pages.h"

static gboolean take_range(const Cursor *row, gpointer range, G_GNUC_UNUSED GError **error)
{
    guint last = cursor_width(row) - 1;
    if (cursor_text(row, last - 1))
        *(Range *)range = (Range){cursor_number(row, last - 1), cursor_number(row, last)};
    return FALSE;
}

gboolean session_read_range(Session *session, Statement *statement, Range *range, GError **error)
{
    *range = (Range){1, 0};
    return session_read(session, statement, take_range, range, error);
}

gboolean session_range(Session *session, const char *table, Range *range, GError **error)
{
    return session_read_range(session, sql_statement(session->writer, "row_numbers", "table", table), range,
                              error);
}

typedef struct {
    const Pager *pager;
    gint64 bytes, rows;
} Page;

static gboolean read_paged_row(const Cursor *row, gpointer data, GError **error)
{
    Page *page = data;
    page->rows++;
    for (guint i = 0; i < cursor_width(row); i++)
        page->bytes += (gint64)cursor_length(row, i) + 16;
    return page->pager->row(row, page->pager->data, error);
}

gboolean session_read_pages(Session *session, Range range, const Pager *pager, GError **error)
{
    enum { PAGE_BYTES = 2 << 20, FIRST_ROWS = 32, MOST_ROWS = 20000 };
    if (session_rehearses(session))
        range = (Range){1, FIRST_ROWS};
    for (gint64 first = range.first, width = FIRST_ROWS; first <= range.last;) {
        Range some = {first, MIN(first + width - 1, range.last)};
        Page page = {pager, 0, 0};
        if (!session_read(session, pager->page(some, pager->data), read_paged_row, &page, error)
            || (pager->after_page && !pager->after_page(some, pager->data, error)))
            return FALSE;
        first = some.last + 1;
        gint64 fitting = page.bytes ? PAGE_BYTES * page.rows / page.bytes + 1 : MOST_ROWS;
        width = MIN(MIN(width * 8, fitting), MOST_ROWS);
    }
    return TRUE;
}
