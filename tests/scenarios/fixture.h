/* For tests in C that need more than a scenario can say: one database for the program, emptied before each
   test, and a new project. */
#pragma once

#include "support/project.h"

extern Database *database;
extern Project *project;

int fixture_set_up(void **state);
#define fixture_test(function) cmocka_unit_test_setup(function, fixture_set_up)

/* The engine that the first argument names. */
const char *fixture_engine(int argc, char **argv);
/* Starts it, and runs the tests, or those that match a second argument. */
int fixture_main(int argc, char **argv, const struct CMUnitTest *tests, size_t count);

/* Runs scdd with --json, and fails unless it succeeds with this count in its first line. */
void expect_count(const char *command, const char *count, gint64 wanted);
/* Fails unless a plan ended as the run after it did, and with its counts. */
void expect_as_planned(const Outcome *planned, const Outcome *done);
/* How many seeds a property test tries, and the first. `./run test --all` tries four times the usual number,
 * and SCDD_TEST_SEED and SCDD_TEST_TRIALS choose others. Each engine gets its own, so that together they
 * cover more. */
guint32 fixture_trials(guint32 *first, guint32 usual);
