#include "service/scheduler.h"

#include "base/error.h"
#include "service/dispatch.h"
#include "service/tickets.h"

/* Cron follows the wall clock, which may be set while the service sleeps. */
#define LONGEST_SLEEP (30 * G_TIME_SPAN_SECOND)

Scheduler *scheduler_new(SchedulerAnswer answer, void *data)
{
    Scheduler *scheduler = g_new(Scheduler, 1);
    *scheduler = (Scheduler){.jobs = g_ptr_array_new_with_free_func((GDestroyNotify)job_state_free),
                             .answer = answer,
                             .answer_data = data};
    return scheduler;
}

void scheduler_free(Scheduler *scheduler)
{
    g_ptr_array_unref(scheduler->jobs);
    g_free(scheduler);
}

JobState *scheduler_find(const Scheduler *scheduler, const char *name)
{
    for (guint i = 0; i < scheduler->jobs->len; i++) {
        JobState *state = scheduler->jobs->pdata[i];
        if (g_str_equal(state->name, name))
            return state;
    }
    return NULL;
}

static void want(JobState *state, Cause causes, guint64 serial)
{
    tickets_add(state, (Ticket){.first = serial, .last = serial, .causes = causes});
}

static void answer(const Scheduler *scheduler, const GArray *tickets, const TaskOutcome *outcome)
{
    for (guint i = 0; i < tickets->len; i++) {
        guint64 waiter = g_array_index(tickets, Ticket, i).waiter;
        if (waiter)
            scheduler->answer(waiter, outcome, scheduler->answer_data);
    }
}

static void turn_down(const Scheduler *scheduler, const JobState *state, const GArray *tickets,
                      ErrorCode code, const char *reason)
{
    g_auto(TaskOutcome) outcome = {.result.job = g_strdup(state->name)};
    GError *error = NULL;
    error_set(&error, code, "not run, because %s", reason);
    run_result_fail(&outcome.result, error);
    answer(scheduler, tickets, &outcome);
}

static void turn_down_waiting(const Scheduler *scheduler, JobState *state, const char *reason)
{
    g_autoptr(GArray) tickets = tickets_take_waiting(state);
    turn_down(scheduler, state, tickets, ERROR_FAILED, reason);
}

static void link_ancestors(const Scheduler *scheduler, JobState *state)
{
    g_autoptr(GHashTable) found = g_hash_table_new(NULL, NULL);
    g_ptr_array_set_size(state->ancestors, 0);
    for (GStrv name = state->job->depends_on; name && *name; name++) {
        JobState *parent = scheduler_find(scheduler, *name);
        for (guint i = 0; i <= parent->ancestors->len; i++) {
            JobState *ancestor = i < parent->ancestors->len ? parent->ancestors->pdata[i] : parent;
            if (g_hash_table_add(found, ancestor))
                g_ptr_array_add(state->ancestors, ancestor);
        }
    }
}

static void retire(Scheduler *scheduler, JobState *state)
{
    turn_down_waiting(scheduler, state, "a reload removed the job");
    state->job = state->times.job = NULL;
    g_clear_pointer(&state->definition, g_free);
    g_ptr_array_set_size(state->ancestors, 0);
    if (state->activity == ACTIVITY_IDLE)
        g_ptr_array_remove(scheduler->jobs, state);
}

/* The jobs of the new file move to the end of the list, in order; what is left before them was removed. */
void scheduler_configure(Scheduler *scheduler, const GPtrArray *jobs, GStrv definitions, guint workers,
                         Instant now)
{
    scheduler->workers = workers;
    for (guint i = 0; i < jobs->len; i++) {
        const Job *job = jobs->pdata[i];
        JobState *state = scheduler_find(scheduler, job->name);
        guint place;
        if (g_ptr_array_find(scheduler->jobs, state, &place))
            g_ptr_array_steal_index(scheduler->jobs, place);
        else
            state = job_state_new(job->name);
        g_ptr_array_add(scheduler->jobs, state);
        job_state_define(state, job, definitions[i], now);
        link_ancestors(scheduler, state);
    }
    for (guint i = scheduler->jobs->len - jobs->len; i-- > 0;)
        retire(scheduler, scheduler->jobs->pdata[i]);
}

void scheduler_request(Scheduler *scheduler, const GPtrArray *jobs, Cause cause, gboolean force,
                       guint64 waiter)
{
    guint64 serial = ++scheduler->serial;
    for (guint i = 0; i < jobs->len; i++)
        tickets_add(
            scheduler_find(scheduler, ((const Job *)jobs->pdata[i])->name),
            (Ticket){.first = serial, .last = serial, .causes = cause, .force = force, .waiter = waiter});
}

/* Jobs whose times come together make one joint run. */
static void queue_due_runs(Scheduler *scheduler, Instant now)
{
    guint64 serial = ++scheduler->serial;
    for (guint i = 0; i < scheduler->jobs->len; i++) {
        JobState *state = scheduler->jobs->pdata[i];
        Cause due = state->job ? timetable_take_due(&state->times, now) : CAUSE_NONE;
        if (due)
            want(state, due, serial);
    }
}

JobState *scheduler_next(Scheduler *scheduler, Instant now, Task *task)
{
    if (scheduler->stopping)
        return NULL;
    queue_due_runs(scheduler, now);
    JobState *state = dispatch_next_run(scheduler->jobs, scheduler->workers, now);
    if (state) {
        Ticket sum = tickets_start(state);
        *task = timetable_start_run(&state->times, sum.causes);
        task->force = sum.force;
    } else if ((state = dispatch_next_probe(scheduler->jobs, now))) {
        *task = timetable_start_probe(&state->times);
    } else {
        return NULL;
    }
    state->activity = task->run ? ACTIVITY_RUNNING : ACTIVITY_PROBING;
    state->busy_since = now.steady;
    state->redefined_meanwhile = state->pause_changed_meanwhile = FALSE;
    return state;
}

/* A service that stops between the runs of two jobs leaves the follower behind. */
static void make_up_following(Scheduler *scheduler, JobState *state)
{
    guint64 serial = ++scheduler->serial;
    for (guint i = 0; i < scheduler->jobs->len; i++) {
        JobState *other = scheduler->jobs->pdata[i];
        JobState *follower = job_state_follows(state, other) ? state : other;
        JobState *leader = follower == state ? other : state;
        if (other->times.acquainted && job_state_follows(follower, leader)
            && leader->ran_before_service > follower->ran_before_service)
            want(follower, CAUSE_FOLLOW, serial);
    }
}

static void learn_from_probe(Scheduler *scheduler, JobState *state, const TaskOutcome *outcome, Instant now)
{
    gboolean is_first_look = !state->times.acquainted && outcome->look.taken;
    if (timetable_finish_probe(&state->times, outcome, state->busy_since, now))
        want(state, CAUSE_POLL, ++scheduler->serial);
    if (is_first_look) {
        state->ran_before_service = outcome->look.last_started;
        state->record.last_success = MAX(state->record.last_success, outcome->look.last_succeeded);
        make_up_following(scheduler, state);
    }
}

/* The followers join the request of the run, so that each also waits for the others that it follows. */
static void start_followers(Scheduler *scheduler, JobState *state, gboolean changed, guint64 serial)
{
    for (guint i = 0; i < scheduler->jobs->len; i++) {
        JobState *follower = scheduler->jobs->pdata[i];
        gboolean is_left_out = follower->owed && follower->left_out_of == serial;
        if (job_state_follows(follower, state) && (changed || follower->owed) && !is_left_out)
            want(follower, CAUSE_FOLLOW, serial);
    }
}

static void stop_dependants(Scheduler *scheduler, JobState *state, const GArray *served,
                            const RunResult *result)
{
    g_autofree char *reason =
        g_strdup_printf("it depends on %s, whose status is %s", state->name, run_status_name(result->status));
    for (guint i = 0; i < scheduler->jobs->len; i++) {
        JobState *dependant = scheduler->jobs->pdata[i];
        if (!g_ptr_array_find(dependant->ancestors, state, NULL))
            continue;
        g_autoptr(GArray) stopped = tickets_take_joint(dependant, served);
        if (!stopped->len)
            continue;
        dependant->owed = TRUE;
        dependant->left_out_of = g_array_index(stopped, Ticket, 0).first;
        turn_down(scheduler, dependant, stopped, error_exit_status(result->error), reason);
    }
}

static void settle_run(Scheduler *scheduler, JobState *state, const TaskOutcome *outcome)
{
    g_autoptr(GArray) served = tickets_take_running(state);
    const RunResult *result = &outcome->result;
    if (!outcome->ran) {
        for (guint i = 0; i < served->len; i++)
            if (outcome->look.paused
                && g_array_index(served, Ticket, i).causes & (CAUSE_FOLLOW | CAUSE_RETRY))
                state->owed = TRUE;
        return;
    }
    state->owed = FALSE;
    state->has_news |= task_outcome_has_written(outcome);
    answer(scheduler, served, outcome);
    if (result->status == RUN_OK) {
        start_followers(scheduler, state, state->has_news, g_array_index(served, Ticket, 0).first);
        state->has_news = FALSE;
    } else {

        stop_dependants(scheduler, state, served, result);
    }
}

void scheduler_finish(Scheduler *scheduler, JobState *state, const TaskOutcome *outcome, Instant now)
{
    gboolean was_run = state->activity == ACTIVITY_RUNNING;
    gboolean paused = state->times.paused;
    state->activity = ACTIVITY_IDLE;
    if (was_run)
        settle_run(scheduler, state, outcome);
    if (!state->job) {
        g_ptr_array_remove(scheduler->jobs, state);
        return;
    }
    if (state->redefined_meanwhile) {
        if (outcome->ran && outcome->result.error)
            state->times.retry_at = now.steady;
    } else if (was_run) {
        timetable_finish_run(&state->times, outcome, state->busy_since, now);
    } else {
        learn_from_probe(scheduler, state, outcome, now);
    }
    if (state->pause_changed_meanwhile)
        scheduler_set_paused(scheduler, state, paused, now);
}

Micros scheduler_wake_time(const Scheduler *scheduler, Instant now)
{
    Micros wake = now.steady + LONGEST_SLEEP;
    for (guint i = 0; i < scheduler->jobs->len && !scheduler->stopping; i++) {
        const JobState *state = scheduler->jobs->pdata[i];
        wake = MIN(wake, dispatch_next_change(state, now));
        if (state->job)
            wake = MIN(wake, timetable_next_run(&state->times, now));
    }
    return wake;
}

void scheduler_set_paused(Scheduler *scheduler, JobState *state, gboolean paused, Instant now)
{
    timetable_set_paused(&state->times, paused, now);
    state->pause_changed_meanwhile = state->activity != ACTIVITY_IDLE;
    if (state->owed && !paused)
        want(state, CAUSE_RETRY, ++scheduler->serial);
}

void scheduler_stop(Scheduler *scheduler)
{
    scheduler->stopping = TRUE;
    for (guint i = 0; i < scheduler->jobs->len; i++)
        turn_down_waiting(scheduler, scheduler->jobs->pdata[i], "the service is stopping");
}
