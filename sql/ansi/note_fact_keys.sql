-- The keys of the facts that wait for a version, or of all.
INSERT INTO {noted} (changed, infers, {key})
SELECT DISTINCT {changed} AS changed, {infers} AS infers, {values} FROM {table} d WHERE {condition};
