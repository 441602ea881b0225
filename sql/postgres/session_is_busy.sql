-- Asked on a second connection: 0 if the first one's session is gone, or waits for its client.
SELECT CAST({server_identity} <> {server} OR EXISTS (
    SELECT 1 FROM pg_stat_activity WHERE pid = {id} AND COALESCE(state, '') NOT LIKE 'idle%') AS integer);
