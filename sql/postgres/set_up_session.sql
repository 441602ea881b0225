-- Only this session is set. work_mem and temp_buffers bound what a run asks of the server.
-- With the usual costs, the planner reads a whole dimension to change one key in a hundred.
-- A run's transaction is idle while it waits for a source in another database.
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
    set_config('client_encoding', 'UTF8', false),
       set_config('idle_in_transaction_session_timeout', '0', false),
    set_config('default_statistics_target', '5', false);
-- These two may be refused. temp_buffers is fixed once a pooled session has used a temporary table. The other
-- frees the locks of a run that was killed, on servers and systems that have it.
DO $$ BEGIN BEGIN SET temp_buffers = '256MB'; EXCEPTION WHEN OTHERS THEN NULL; END; BEGIN
    SET client_connection_check_interval = 500; EXCEPTION WHEN OTHERS THEN NULL; END; END $$;
