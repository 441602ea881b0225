-- After classify_chains, each key's last rows, and the first if the key is new.
SELECT * FROM {rows} WHERE is_open = 1 OR scd_row_type = {row_new};
