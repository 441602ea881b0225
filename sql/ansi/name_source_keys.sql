-- For a message.
SELECT {top} {values} FROM {relation} r WHERE {filter} {limit};
