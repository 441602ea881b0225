-- Holds bad rows on their way to the rejects. A temporary table's text would have tempdb's collation.
{create_work} {table} (n {numbering}, digest varchar(64) COLLATE DATABASE_DEFAULT, reason {long_text_type},
    whole_row {long_text_type});
