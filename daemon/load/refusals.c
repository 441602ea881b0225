#include "load/refusals.h"

#include "base/error.h"
#include "store/values.h"

gboolean refuse_key(const Dimension *dim, gint64 key, const Outcome *outcome, GError **error)
{
    const char *name = name_keys(dim, keys_where(dim->layout, "keys", "n", key, 1), error);
    if (!name)
        return FALSE;
    const char *target = dim->store->target->name;
    switch (outcome->refusal) {
    case REFUSAL_BACKWARDS:
        error_set(error, ERROR_REFUSED,
                  "the run's time is %s, but the history of %s in %s already goes to %s",
                  micros_show(dim->layout->run_at).text, name, target, micros_show(outcome->time).text);
        return error_hint(error, "check --as-of, the database's clock and the job's timezone");
    case REFUSAL_UNKNOWN_OPEN:
        error_set(error, ERROR_REFUSED,
                  "the newest version of %s in %s ends at %s, which looks like an open end", name, target,
                  micros_show(outcome->time).text);
        return error_hint(error, "set target.valid_to.open to the time that stands for an open end");
    default:
        error_set(error, ERROR_REFUSED, "%s has %s in %s", name,
                  outcome->refusal == REFUSAL_TWO_CURRENT ? "two current versions" : "versions that overlap",
                  target);
        return error_hint(error, "`scdd verify %s` lists such keys, and --repair mends them", dim->job->name);
    }
}
