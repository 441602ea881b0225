SELECT set_config('scdd.home', {name_text}, false);
DO $$ BEGIN IF NOT has_schema_privilege(current_setting('scdd.home'), 'CREATE') THEN RAISE insufficient_privilege; END IF; END $$;
