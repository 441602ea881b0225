-- Gives each new version the next surrogate key.
SELECT listed, n + ({offset}) AS new_key FROM {numbers};
