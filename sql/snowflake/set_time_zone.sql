-- The zone in which times without one are read.
ALTER SESSION SET TIMEZONE = {zone};
