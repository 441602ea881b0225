INSERT INTO {fact_keys} (changed, infers, {key})
SELECT MAX(changed), MAX(infers), {key} FROM {noted} GROUP BY {key};
