-- Records how a run ended. One that was committed stays so, even if the answer to its commit was lost.
UPDATE {runs_table} SET status = {status}, step = {run_step}, milliseconds = {milliseconds},
    exit_status = {exit_status}, rows_read = {read}, rows_rejected = {rejected}, rows_written = {written},
    rows_unchanged = {unchanged}, rows_new = {new}, rows_changed = {changed}, rows_deleted = {deleted},
    rows_overwritten = {overwritten}, rows_corrected = {corrected}, rows_late = {late},
    error_text = {error}, undo_state = {undo_state}
WHERE job = {job} AND run_number = {number} AND status <> 'ok';
