-- Lets rows be put back with the surrogate keys that they had.
SET IDENTITY_INSERT {target} ON;
