-- That run, and the later ones that left the target alone but moved a watermark or emptied staging.
SELECT job, undo_state FROM {runs_table}
WHERE target = {name} AND status = 'ok' AND step >= {step} AND undo_state IS NOT NULL
ORDER BY step DESC;
