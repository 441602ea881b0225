-- The session's number, and what tells its server from others.
SELECT CONNECTION_ID(), CONCAT(@@hostname, ':', @@port), NULL;
