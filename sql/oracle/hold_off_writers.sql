-- A row that another session wrote between the copy and the refill would be lost. Readers go on.
LOCK TABLE {target} IN EXCLUSIVE MODE WAIT {lock_seconds};
