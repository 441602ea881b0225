-- For a plan: the members that a run would infer.
INSERT INTO {versions} (changed, takes_facts, doomed, {key}) SELECT changed, 1, 0, {key} FROM {inferred_keys} x;
