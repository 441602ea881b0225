UPDATE {runs_table} SET target = {new_name} WHERE target = {name};
