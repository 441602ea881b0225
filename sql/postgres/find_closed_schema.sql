-- A schema of the search path that holds a table of this name, but that the account may not use.
SELECT n.nspname FROM pg_namespace n JOIN pg_class c ON c.relnamespace = n.oid
WHERE lower(c.relname) = lower({name_text}) AND NOT has_schema_privilege(n.oid, 'USAGE')
  AND quote_ident(n.nspname) = ANY (regexp_split_to_array(current_setting('search_path'), ', *'));
