#include "base/names.h"

#include <string.h>

char *names_fold(const char *name)
{
    if (g_str_is_ascii(name))
        return g_ascii_strdown(name, -1);
    g_autofree char *valid = g_utf8_make_valid(name, -1);
    g_autofree char *folded = g_utf8_casefold(valid, -1);
    return g_utf8_normalize(folded, -1, G_NORMALIZE_DEFAULT);
}

gboolean names_alike(const char *one, const char *other)
{
    if (g_str_is_ascii(one) && g_str_is_ascii(other))
        return g_ascii_strcasecmp(one, other) == 0;
    g_autofree char *one_folded = names_fold(one);
    g_autofree char *other_folded = names_fold(other);
    return g_str_equal(one_folded, other_folded);
}

enum { LONGEST_COMPARED = 64 };

/* Edits that turn one name into the other; swapping two neighbours is one edit. */
static int edit_distance(const char *one, const char *other)
{
    int rows = (int)strnlen(one, LONGEST_COMPARED), columns = (int)strnlen(other, LONGEST_COMPARED);
    int cost[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1] = {{0}};
    for (int i = 0; i <= rows; i++)
        for (int j = 0; j <= columns; j++) {
            if (!i || !j) {
                cost[i][j] = i + j;
                continue;
            }
            int replace = cost[i - 1][j - 1] + (g_ascii_tolower(one[i - 1]) != g_ascii_tolower(other[j - 1]));
            cost[i][j] = MIN(replace, MIN(cost[i - 1][j], cost[i][j - 1]) + 1);
            if (i > 1 && j > 1 && one[i - 1] == other[j - 2] && one[i - 2] == other[j - 1])
                cost[i][j] = MIN(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    return cost[rows][columns];
}

const char *names_nearest(const char *name, const char *const *candidates)
{
    const char *nearest = NULL;
    int best = MAX(2, (int)strnlen(name, LONGEST_COMPARED) / 2) + 1;
    for (; *candidates; candidates++) {
        int distance = edit_distance(name, *candidates);
        if (distance < best) {
            best = distance;
            nearest = *candidates;
        }
    }
    return nearest;
}

guint names_count(GStrv names)
{
    return names ? g_strv_length(names) : 0;
}

gboolean names_include(GStrv names, const char *name)
{
    for (; names && *names; names++)
        if (names_alike(*names, name))
            return TRUE;
    return FALSE;
}
