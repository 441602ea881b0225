-- There are no indexes, and a declared key is not enforced, so scdd must not rely on one.
SELECT 1, NULL, NULL FROM DUAL;
