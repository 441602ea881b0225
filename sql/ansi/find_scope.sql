-- The values that the snapshot speaks for.
INSERT INTO {scope} ({names}) SELECT {values} FROM {source} s GROUP BY {grouped};
