/* Preloaded into scdd, it spoils one statement on its way to the real database. $SABOTAGE is "fail N", which
 * sends the Nth as nonsense; "kill N"; or "lose", which sends COMMIT and loses its answer, and with "lose
 * all" the connection too. */
#include <dlfcn.h>
#include <signal.h>
#include <sql.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

SQLRETURN SQLExecDirect(SQLHSTMT StatementHandle, SQLCHAR *StatementText, SQLINTEGER TextLength)
{
    static long sent;
    SQLRETURN (*send)(SQLHSTMT, SQLCHAR *, SQLINTEGER);
    *(void **)&send = dlsym(RTLD_NEXT, "SQLExecDirect");
    const char *plan = getenv("SABOTAGE");
    int loses = plan && strncmp(plan, "lose", 4) == 0;
    if (!plan
        || (loses ? strcmp((char *)StatementText, "COMMIT") != 0 : ++sent != strtol(plan + 4, NULL, 10)))
        return send(StatementHandle, StatementText, TextLength);
    fprintf(stderr, "sabotaged: %.60s\n", (char *)StatementText);
    if (*plan == 'k')
        raise(SIGKILL);
    if (!loses)
        return send(StatementHandle, (SQLCHAR *)"NONSENSE", SQL_NTS);
    send(StatementHandle, StatementText, TextLength);
    for (int descriptor = 3; plan[4] && descriptor < 64; descriptor++)
        shutdown(descriptor, SHUT_RDWR);
    return SQL_ERROR;
}
