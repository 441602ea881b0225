-- The zone in which TIMESTAMP columns are read. It fails without the server's time zone tables.
SET SESSION time_zone = {zone};
