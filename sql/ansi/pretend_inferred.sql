-- For a plan: the members that a run would infer.
INSERT INTO {versions} (changed, takes_facts, doomed, {key}) SELECT 0, 1, 0, {key} FROM {keys};
