-- The identity numbers new rows again.
SET IDENTITY_INSERT {target} OFF;
