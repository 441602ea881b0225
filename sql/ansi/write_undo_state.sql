UPDATE {runs_table} SET undo_state = {undo_state} WHERE target = {name} AND step = {run_step};
