-- Some keys, for a message.
SELECT {top} {shown_key} FROM {table} w WHERE w.{column} = {value} ORDER BY w.n {limit};
