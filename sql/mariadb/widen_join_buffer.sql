-- Gives classify a larger hash table. The part of the buffer that no row fills takes no memory, but counts towards a
-- session's limit. In strict mode, passing the server's maximum for a setting would be an error.
SET STATEMENT sql_mode = '' FOR SET SESSION join_buffer_space_limit = 8 * @@join_buffer_space_limit,
    join_buffer_size = GREATEST(@@join_buffer_size, LEAST(8 * @@join_buffer_size, 2147483648, @@max_session_mem_used DIV 4));
