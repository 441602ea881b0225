-- Copies the source on its own server, to be read from there in pages.
CREATE TEMPORARY TABLE {parked_rows} (n {serial}) SELECT r.* FROM {relation} r WHERE {filter};
