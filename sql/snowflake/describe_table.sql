-- Name, type, collation, whether NULL is allowed, nothing, default and other traits. The information schema
-- promises neither a time's digits nor a collation.
DESCRIBE TABLE {table}
->> SELECT "name", SPLIT_PART("type", ' COLLATE ', 1), NULLIF(SPLIT_PART("type", ' COLLATE ', 2), ''),
    CASE WHEN "null?" = 'Y' THEN 'YES' ELSE 'NO' END, '', "default",
    CASE WHEN "default" LIKE 'IDENTITY %' OR "default" ILIKE '%.NEXTVAL' THEN 'auto_increment'
        WHEN "kind" = 'VIRTUAL' THEN 'VIRTUAL GENERATED' ELSE '' END
FROM $1;
