-- Asked on a second connection: 0 if the first one's session is gone, or waits for its client.
SELECT CONCAT(@@hostname, ':', @@port) <> {server} OR EXISTS (
    SELECT 1 FROM information_schema.processlist WHERE id = {id} AND command <> 'Sleep');
