-- Name, type, collation, whether NULL is allowed, nothing, default and other traits.
SELECT c.column_name,
    CASE WHEN c.data_type = 'VARCHAR2' AND c.char_used = 'C' THEN 'VARCHAR(' || c.char_length || ' CHAR)'
        WHEN c.data_type = 'CHAR' AND c.char_used = 'C' THEN 'CHARACTER(' || c.char_length || ' CHAR)'
        WHEN c.data_type IN ('VARCHAR2', 'CHAR') THEN c.data_type || '(' || c.data_length || ' BYTE)'
        WHEN c.data_type IN ('NVARCHAR2', 'NCHAR') THEN c.data_type || '(' || c.char_length || ')'
        WHEN c.data_type = 'RAW' THEN 'RAW(' || c.data_length || ')'
        WHEN c.data_type = 'FLOAT' THEN 'FLOAT(' || c.data_precision || ')'
        WHEN c.data_type = 'NUMBER' AND c.data_scale IS NOT NULL
            THEN 'NUMBER(' || COALESCE(c.data_precision, 38) || ',' || c.data_scale || ')'
        ELSE c.data_type END,
    NULLIF(c.collation, 'USING_NLS_COMP'),
    CASE WHEN c.nullable = 'Y' THEN 'YES' ELSE 'NO' END,
    NULL,
    c.data_default,
    CASE WHEN c.identity_column = 'YES' THEN 'auto_increment' WHEN c.virtual_column = 'YES' THEN 'VIRTUAL GENERATED' END
FROM all_tab_cols c
WHERE c.owner = {schema_text} AND c.table_name = {name_text} AND c.hidden_column = 'NO'
ORDER BY c.column_id;
