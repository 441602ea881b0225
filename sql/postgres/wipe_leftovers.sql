-- The statistics hold samples of the values.
SET default_statistics_target TO DEFAULT;
ANALYZE {tables};
