-- The latest end in a target that has no open version.
SELECT {text} FROM {target} d WHERE {d_has_key};
