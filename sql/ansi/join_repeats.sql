-- Other rows that the row could conflict with.
LEFT JOIN {repeats} t ON {same_key} AND t.happened = {time};
