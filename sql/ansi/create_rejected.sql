-- Holds bad rows on their way to the rejects.
{create_work} {table} (n {numbering}, digest {digest_type}, reason {long_text_type}, whole_row {long_text_type}) {work_options};
