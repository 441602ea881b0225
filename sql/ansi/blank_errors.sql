-- Only an engine's own message can quote a row.
UPDATE {runs_table} SET error_text = 'the database failed; an erase has removed its message'
WHERE target = {name} AND exit_status = 1;
