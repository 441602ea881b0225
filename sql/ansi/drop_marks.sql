-- Drops marks that the job kept for another watermark, or before the target was emptied.
DELETE FROM {marks} WHERE job = {job};
