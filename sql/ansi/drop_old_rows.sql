-- After a change of the query: drops the listed rows, which lie below the watermark and whose keys are known.
SELECT listed FROM {numbers};
