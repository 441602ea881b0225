-- Only this session is set. work_mem and temp_buffers bound what a run asks of the server.
-- With the usual costs, the planner reads a whole dimension to change one key in a hundred.
-- The last setting frees the locks of a run that was killed, on servers that have it.
SELECT set_config('lock_timeout', '{lock_milliseconds}', false),
    set_config('TimeZone', 'UTC', false),
    set_config('DateStyle', 'ISO', false),
    set_config('standard_conforming_strings', 'on', false),
    set_config('extra_float_digits', '3', false),
    set_config('client_min_messages', 'error', false),
    set_config('jit', 'off', false),
    set_config('random_page_cost', '1.1', false),
    set_config('cpu_tuple_cost', '0.04', false),
    set_config('work_mem', '{work_mem}', false),
    set_config('temp_buffers', '256MB', false),
    set_config('default_statistics_target', '5', false),
    CASE WHEN current_setting('client_connection_check_interval', true) IS NOT NULL
        THEN set_config('client_connection_check_interval', '500', false) END;
