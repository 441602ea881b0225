scdd.yaml(5)

# NAME

scdd.yaml - the databases and jobs of scdd

# SYNOPSIS

```
connections:
  dw: {odbc: "DSN=dw"}
jobs:
  store: {source: stg_store, target: dim_store, key: store_code}
```

# DESCRIPTION

*scdd*(1) reads the file given with *-c*, or else the first of
$SCDD_CONFIG, ./scdd.yaml and /etc/scdd/scdd.yaml. *scdd check --offline* validates it.

Names of tables and columns are plain text, matched exactly or else in any
letter case. A name alone stands for a list of one, and for a mapping with just
_table_ or _column_. Durations look like 250ms, 5s, 15m, 1h30m or 90d, and times
like 2030-12-31 or 2030-12-31 23:59:59. A relative path starts at the folder of
its file. Under *connections*, *service* and *vars*, ${NAME} and ${NAME:-default} are
taken from the environment, and $${ is a literal ${. Anchors, aliases and <<
work, and top-level keys that start with x- are passed over.

# THE TOP LEVEL

*version*
	The format: 1, the default.

*include*
	Paths or patterns of files with more connections and jobs.

*vars*
	A mapping from names to text. ${name} then stands for it in jobs and
	connections. Only in the main file.

*connections*, *jobs*
	Mappings from names of your choice to the keys below.

*service*
	Settings of *scdd serve*; only in the main file.

# CONNECTIONS

*odbc*
	The ODBC connection string, in quotes. Required.

*password_file*
	A file with the password, read at each connect.

*dialect*
	One of ansi, sqlite, postgres, mysql, mariadb, sqlserver, oracle and
	snowflake. By default the server is asked.

*dialect_dir*
	A folder of statements that replace the dialect's own.

*state_schema*
	The schema for scdd's own tables. Default: the target's.

# JOBS

*connection*
	The database of the target. Needed when there are several.

*source*, *sources*
	What to load; a job has one of these, or *feeds*. See below.

*feeds*
	A list of sources of changes, each like _source_, with *changed_at*, the key
	and some of the columns.

*target*
	The dimension. Required. See below.

*key*
	The columns of the business key. Required.

*track*
	Columns whose change begins a new version (type 2). Without this key, all
	columns that have no other role. With an empty list, the table keeps no
	history.

*overwrite*, *overwrite_current*
	Columns whose newest value goes to all versions (type 1), or to the newest.

*fixed*
	Columns that keep their first value (type 0).

*carry*
	Columns that are stored with a new version but never cause one.

*ignore*
	Source columns to leave out.

*inherit*
	Target columns that a new version takes over from its predecessor.

*previous*, *latest*
	Mappings from a target column to the column that it follows. It holds the
	value before the last change (type 3), or the newest value (type 6).

*facts*
	Fact tables whose surrogate keys are kept right. See below.

*personal*, *erased_as*
	The columns that *scdd erase* blanks, and a mapping with the values of those
	that should not become NULL.

*on_bad_row*
	_fail_ (the default) refuses the run; _reject_ loads the other rows.

*max_rejects*
	Refuse a run that would set more rows aside: a count, or a percentage of
	the rows read. Default none.

*max_changes*
	With *sources* or *feeds*, what a single source sets under *source*.

*max_future*
	A row dated further than this after the run's time is bad. Default none.

*late_window*
	How far a row may lag its key's newest and still change history. Default
	none.

*apply*
	How to write: _update_insert_ (the default), _merge_ or _rebuild_.

*batch_rows*
	Rows for each writing statement. Default 100000.

*timezone*
	The IANA zone of times without an offset. Default UTC.

*timeout*, *lock_timeout*
	How long a run may take (default none), and wait for a lock (default 60s).

*retention*
	How long to keep run records, rejected rows and undo data. Default 90d.

*schedule*
	When the service runs the job. See below. Default: on demand only.

*depends_on*
	Jobs whose changes start this one, and which run before it.

*on_change*, *on_failure*
	A program and its arguments, as a list. It gets the JSON of a run that wrote
	to the target, or that failed or was refused, on standard input.

*renamed_from*
	The job's former name, whose state it takes over.

# SOURCE

*table*, *query*
	The table or the SELECT to read; one of the two.

*where*
	An SQL condition that rows must meet.

*compute*
	A mapping from column names to SQL expressions.

*connection*
	Another database to read from.

*mode*
	_changes_ (the default): rows for some keys. _snapshot_: a row for every live
	key.

*changed_at*
	The _column_ with the time from which a row is true. Default: the run's time.
	A number since 1970 needs a _unit_: second, millisecond or microsecond.

*order_by*
	Columns that sort a key's rows of one time; the last row counts.

*sequence*
	Changes only, in place of *order_by*: columns that number a key's rows across
	runs. A row at or below the highest number loaded changes nothing.

*unchanged_when*
	Changes only: a value listed under _in_ says nothing about its column.
	_columns_ limits that to some columns. May be a list of such mappings.

*deleted_when*
	A row is a delete when _column_ has a value listed under _in_, or without that
	list any value but NULL.

*snapshot_at*
	Snapshots only: the _column_ with the snapshot's date, and a number's _unit_.

*on_missing*
	Snapshots only: _close_ (the default) or _keep_ the version of an absent key.

*scope*
	Snapshots only: a key is missing only if its values of these columns appear in
	the source.

*max_deletes*
	Snapshots only: the count or percentage of keys that a run may close. Default
	10 or 10%, whichever is more.

*max_changes*
	The count or percentage of keys that a run may change. Default: any.

*watermark*
	Changes only: read rows whose _column_ has reached the highest value loaded,
	minus _overlap_ (a duration or a number).

*after_load*
	_keep_ (the default) or _delete_ the rows that were read. Deleting needs a
	table on the job's connection.

*ready_when*
	A query that must give true, or not 0, before and after reading.

# SOURCES

A list of tables whose dates are combined into one history.

*table*, *query*, *where*, *compute*
	As above.

*starts_at*
	The column with a row's start. Without it, rows hold for all time.

*ends_at*
	The _column_ with a row's end, the time _open_ that means no end, and whether
	the end is _inclusive_. Without it, a row holds until its key's next.

*required*
	If true, there is no version where this entry has no row.

# TARGET

*table*
	Required. It is created if it does not exist.

*surrogate_key*
	The _column_ that identifies a version (default scd_id), and a _sequence_ to
	fill it from.

*valid_from*
	The _column_ with the start (default valid_from), and a time _first_ for each
	key's earliest version.

*valid_to*
	The _column_ with the end (default valid_to), the time _open_ to store while
	there is none (default NULL), and whether ends are _inclusive_.

*current_flag*
	The _column_ that marks open versions (default is_current), and its values
	_current_ and _expired_.

*deleted_flag*
	The _column_ that marks tombstones, and its values _deleted_ and _live_.

*inferred_flag*
	The _column_ that marks members made for a fact, and its values _inferred_ and
	_known_.

*unknown*
	A row that stands for no member, or a list of them: its _surrogate_key_, and
	_values_ for its columns.

*version_number*
	A _column_ that numbers each key's versions from 1.

*row_inserted_at*, *row_updated_at*
	Each a _column_ for the time of the run that added, or last wrote, the row.

*precision*
	The tick: _day_, _second_, _millisecond_ or _microsecond_. Default: what the
	start column holds.

*new_columns*
	_fail_ (the default) or _add_, when the source gains a column.

*empty_versions*
	_keep_ (the default) or _delete_ a version that would end where it starts.

*renamed_from*, *renamed_columns*
	The table's former name, and a mapping from new column names to old ones.

# FACTS

A list, with an entry for each column that points at the dimension.

*table*, *surrogate_key*
	The fact table and that column. Required.

*key*
	Its columns with the business key. Default: the key of the version that the
	fact points at.

*at*
	Its column with the fact's time. Default: the fact follows the newest version.

*strict*
	If true, only a version that holds at that time will do.

*infer*
	If true, a key without a version gets an inferred member.

# SCHEDULE

*poll*
	Check the source this often, and run when it has changed.

*every*
	Run this often.

*cron*
	Five fields as in *crontab*(5), or a word such as @daily. A time that the
	clocks skip or repeat runs once.

*timezone*
	The zone of *cron*. Default UTC.

# SERVICE

*socket*
	The control socket. Default scdd.sock in $RUNTIME_DIRECTORY, or else in
	/run/scdd for root and in $XDG_RUNTIME_DIR for others.

*workers*
	Runs at once. Default 4.

*metrics_file*
	A file to keep filled with Prometheus metrics.

*stop_timeout*
	How long runs may go on after SIGTERM. Default 30s.

# SEE ALSO

*scdd*(1), and job-file.md in scdd's documentation, which also lists the limits.
