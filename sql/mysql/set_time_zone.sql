-- The zone in which TIMESTAMP columns are read. It needs the server's time zone tables.
SET SESSION time_zone = {zone};
