-- Records a run before it does anything, so that one that is killed leaves a trace.
INSERT INTO {runs_table} (job, run_number, target, status, started_at)
VALUES ({job}, {number}, {name}, 'running', {started_at});
