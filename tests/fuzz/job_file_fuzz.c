/* A file is refused with a message, or each of its jobs thaws to the same job. */
#include "config/document.h"
#include "config/frozen.h"
#include "config/load.h"
#include "fuzz.h"

#include <sys/mman.h>
#include <unistd.h>

/* A made-up path could lead to any file on the machine. */
static gboolean includes_files(const char *path)
{
    g_autoptr(Tree) tree = tree_new();
    return node_get(document_read(tree, path, NULL), "include") != NULL;
}

static void check_freezing(const Config *config, const Job *job)
{
    g_autofree char *frozen = config_freeze_job(config, job);
    g_autoptr(GError) error = NULL;
    g_autoptr(Config) thawed = config_thaw(frozen, &error);
    g_assert_no_error(error);
    g_autofree char *again = config_freeze_job(thawed, thawed->jobs->pdata[0]);
    g_assert_cmpstr(frozen, ==, again);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    int file = memfd_create("scdd.yaml", MFD_CLOEXEC);
    g_assert_true(write(file, data, size) == (ssize_t)size);
    g_autofree char *path = g_strdup_printf("/proc/self/fd/%d", file);
    if (!includes_files(path)) {
        g_autoptr(GError) error = NULL;
        g_autoptr(Config) config = config_load(path, &error);
        assert_outcome(config != NULL, error);
        for (guint i = 0; config && i < config->jobs->len; i++)
            check_freezing(config, config->jobs->pdata[i]);
    }
    close(file);
    return 0;
}
