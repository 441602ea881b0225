/* An ODBC driver that prints what looks like a worker's answer, and then crashes as it is loaded. */
#include <signal.h>
#include <stdio.h>
#include <sys/resource.h>

__attribute__((constructor)) static void crash(void)
{
    puts("{\"taken\":true,\"paused\":false,\"last_started\":0,\"idle\":false,\"pending\":false,\"ran\":true,"
         "\"result\":{\"job\":\"j\",\"status\":\"ok\"}}");
    fflush(stdout);
    setrlimit(RLIMIT_CORE, &(struct rlimit){0});
    signal(SIGSEGV, SIG_DFL);
    raise(SIGSEGV);
}
