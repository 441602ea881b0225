-- The source's column is wider. MODIFY drops what it does not repeat, such as a comment.
ALTER TABLE {table} MODIFY {name} {type} {required} {default};
