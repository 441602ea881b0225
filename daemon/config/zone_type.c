#include "base/error.h"
#include "base/names.h"
#include "config/text_types.h"

#include <string.h>

/* Only names from the IANA database count. GLib would also take "UTC+2", and read it the POSIX way, as two
   hours west. */
static const char *zone_folder(void)
{
    const char *folder = g_getenv("TZDIR");
    return folder ? folder : "/usr/share/zoneinfo";
}

/* The folder's other entries, such as "localtime" and "posix", start in lower case. */
static GTimeZone *open_zone(const char *name)
{
    if (g_ascii_strcasecmp(name, "UTC") == 0)
        return g_time_zone_new_utc();
    g_autofree char *path = g_build_filename(zone_folder(), name, NULL);
    gboolean listed =
        g_ascii_isupper(*name) && !strchr(name, '.') && g_file_test(path, G_FILE_TEST_IS_REGULAR);
    return listed ? g_time_zone_new_identifier(name) : NULL;
}

static void list_zones(const char *prefix, GStrvBuilder *names)
{
    g_autofree char *path = g_build_filename(zone_folder(), prefix, NULL);
    g_autoptr(GDir) folder = g_dir_open(path, 0, NULL);
    if (!folder && *prefix)
        g_strv_builder_add(names, prefix);
    for (const char *entry; folder && (entry = g_dir_read_name(folder));) {
        g_autofree char *name = g_build_filename(prefix, entry, NULL);
        if (g_ascii_isupper(*entry))
            list_zones(name, names);
    }
}

static const char *nearest_zone(const char *written, GStrv names)
{
    for (GStrv name = names; *name; name++)
        if (strchr(*name, '/') && !strpbrk(*name, "+-") && names_alike(strrchr(*name, '/') + 1, written))
            return *name;
    /* The nearest to an offset would be a zone with another offset. */
    return strpbrk(written, G_CSET_DIGITS) ? NULL : names_nearest(written, (const char *const *)names);
}

static GTimeZone *search_zone(const Reader *reader, const Node *node, GError **error)
{
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    list_zones("", builder);
    g_auto(GStrv) names = g_strv_builder_end(builder);
    for (GStrv name = names; *name; name++) {
        GTimeZone *zone = g_ascii_strcasecmp(*name, node->text) == 0 ? open_zone(*name) : NULL;
        if (zone)
            return zone;
    }
    reader_expected(reader, node, "UTC or an IANA time zone such as Europe/Berlin", error);
    const char *nearest = nearest_zone(node->text, names);
    if (nearest)
        error_hint(error, "did you mean \"%s\"?", nearest);
    else if (!*names)
        error_hint(error, "%s has no zones; install the package tzdata", zone_folder());
    return NULL;
}

static gboolean read_zone(Reader *reader, const Field *field G_GNUC_UNUSED, const Node *node, void *slot,
                          GError **error)
{
    GTimeZone *zone = g_hash_table_lookup(reader->zones, node->text);
    if (!zone) {
        zone = open_zone(node->text);
        if (!zone && !(zone = search_zone(reader, node, error)))
            return FALSE;
        g_hash_table_insert(reader->zones, (gpointer)node->text, zone);
    }
    g_time_zone_unref(*(GTimeZone **)slot);
    *(GTimeZone **)slot = g_time_zone_ref(zone);
    return TRUE;
}

static json_t *write_zone(const Field *field G_GNUC_UNUSED, const void *slot)
{
    return text_to_frozen(g_time_zone_get_identifier(*(GTimeZone *const *)slot));
}

const FieldType type_zone = {read_zone, write_zone};
