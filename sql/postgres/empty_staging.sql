-- Deletes the rows of staging that the run's snapshot holds, which are those that it read. A row that a trigger of this
-- run wrote is no older than the run, and stays. So does one that another session has changed since. Only a delete of
-- that row alone can tell, so the rows without an xmax go first, and then all the others if they can.
-- A semicolon at the end of a line would end the statement.
SELECT set_config('scdd.staging', {table_text}, true);
DO $$ DECLARE address tid; was_read text := ' FROM ONLY ' || current_setting('scdd.staging')
        || ' WHERE age(xmin) NOT BETWEEN -(1 << 28) AND 0'; BEGIN
    BEGIN EXECUTE 'DELETE' || was_read || ' AND xmax = 0'; EXCEPTION WHEN serialization_failure THEN END
    ; BEGIN EXECUTE 'DELETE' || was_read; RETURN; EXCEPTION WHEN serialization_failure THEN END
    ; FOR address IN EXECUTE 'SELECT ctid' || was_read LOOP
        BEGIN EXECUTE 'DELETE' || was_read || ' AND ctid = $1' USING address; EXCEPTION WHEN serialization_failure THEN END
    ; END LOOP; END $$;
