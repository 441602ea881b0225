-- The session's number, what tells its server from others, and the port that it sees the client on.
SELECT pg_backend_pid(), {server_identity}, inet_client_port();
