-- The job's own test of whether its source is ready.
{query};
