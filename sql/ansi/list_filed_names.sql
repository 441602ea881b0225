SELECT target, state FROM {targets_table};
