-- The zone in which times without one are read.
SET TIME ZONE {zone};
