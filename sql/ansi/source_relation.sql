-- The source as the job file describes it.
SELECT {values}
FROM {from}
WHERE {where};
