-- Asked on a second connection: whether a pooler has given it the first one's session.
SELECT CAST(pg_backend_pid() = {id} AND {server_identity} = {server} AS integer);
