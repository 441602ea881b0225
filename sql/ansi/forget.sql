-- Forgets the remembered rows that were replaced. They stay, marked, for undo.
SELECT source_row FROM {change_set} cs WHERE remember = {remember_forget};
