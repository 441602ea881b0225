SELECT DISTINCT job FROM {runs_table} WHERE target = {name};
