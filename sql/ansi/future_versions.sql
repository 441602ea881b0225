-- The versions that a write which is still to come will insert.
SELECT {values} FROM {change_set} c WHERE c.opens <> {opens_none};
