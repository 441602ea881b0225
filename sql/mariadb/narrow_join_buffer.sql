-- Takes widen_join_buffer back, since a later join might fill the buffer.
SET STATEMENT sql_mode = '' FOR SET SESSION {join_settings};
