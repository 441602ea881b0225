#include "cli/command.h"
#include "cli/print.h"
#include "command/records.h"
#include "service/client.h"

static int set_paused(const Invocation *call, gboolean paused, GError **error)
{
    const Job *job = command_only_job(call, error);
    if (!job || !store_pause(job, paused, error))
        return 0;
    tell_service_of_pause(call->config, job, paused);
    if (call->json) {
        print_json(json_pack("{s:s, s:b}", "job", job->name, "paused", paused));
    } else {
        print_styled(stdout, STYLE_BOLD, job->name);
        puts(paused ? ": paused" : ": resumed");
    }
    return 0;
}

static int pause_job(const Invocation *call, GError **error)
{
    return set_paused(call, TRUE, error);
}

static int resume_job(const Invocation *call, GError **error)
{
    return set_paused(call, FALSE, error);
}

const Command command_pause = {
    .name = "pause", .usage = "JOB", .summary = "Stop a job's schedule, across restarts", .run = pause_job};

const Command command_resume = {
    .name = "resume", .usage = "JOB", .summary = "Let a paused job's schedule go on", .run = resume_job};
