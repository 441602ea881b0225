scdd(1)

# NAME

scdd - keep slowly changing dimensions in any database with an ODBC driver

# SYNOPSIS

*scdd* _command_ [*-c* _file_] [*--json*] [_option_...] [_job_...]

*scdd* *--help* | *--version*

# DESCRIPTION

scdd compares a source, such as a staging table, with a dimension table, and
writes the history that follows from the difference. A run is one transaction:
it writes the right history, or it changes nothing and says why. The jobs are
described in a job file; see *scdd.yaml*(5).

Results go to standard output and messages to standard error.

# OPTIONS OF EVERY COMMAND

*-c*, *--config* _file_
	The job file. Without this option it is the first of *$SCDD_CONFIG*,
	_./scdd.yaml_ and _/etc/scdd/scdd.yaml_.

*--json*
	Print one JSON object a line.

*-h*, *--help*
	List the command's options.

A _time_ is written in ISO 8601, and may be a date alone. Where several jobs may
be named, naming none means all.

# LOADING

*run* [_job_...] [*--as-of* _time_] [*--force*] [*--full*] [*--retry-rejects*] [*--backfill*] [*--skip-paused*] [*--metrics-file* _file_] [*--verbose*]
	Run the jobs once, each after those that it depends on. A failure stops
	only the jobs that depend on the failed one. Ctrl-C cancels the statement
	and rolls the run back.

	*--as-of* stands in for the database's clock. *--force* lets the named jobs
	pass their guards. *--full* reads the whole source, sets the watermark anew
	and looks at every fact. *--retry-rejects* also reads the rows that were set
	aside. *--backfill* also loads snapshots older than the newest one loaded.
	*--skip-paused* leaves out the jobs that are paused. *--metrics-file* writes
	the service's metrics for these runs. *--verbose* shows how long each
	statement takes.

*undo* _job_ [*--force*]
	Take back the newest run that changed the target, and pause the job. Given
	again, it takes back the run before. A run that deleted its staging rows
	needs *--force*.

*erase* _job_ [_key_...] [*--keys-from* _file_] [*--dry-run*] [*--lift*] [*--verbose*]
	Blank a key's *personal* columns in every version and in scdd's own tables,
	and keep them blank in later runs. *--keys-from* reads a key from each line,
	with tabs between its parts; - is standard input. *--dry-run* only counts.
	*--lift* lets later runs load the key's values again.

# LOOKING

*init* *--odbc* _string_ *--source* _table_ [*--target* _table_] [*--key* _columns_]
	Print a job file for tables that exist. An existing dimension's conventions
	are read from its names and rows, and what cannot be told is marked TODO.

*check* [_job_...] [*--offline*]
	Check the job file and, without *--offline*, that it fits the connections,
	tables, columns and types, and that the account has the privileges it needs.

*plan* [_job_...] [*--rows*] [*--as-of* _time_] [*--full*] [*--retry-rejects*] [*--backfill*] [*--verbose*]
	Show what a run would do, and keep none of it. *--rows* lists each row that
	would change something, with its old and new values. The rest are as for *run*.

*sql* _job_ [*--setup* [*--grant* _account_] | *--lookup* | *--explain*]
	Print the statements of a run. *--setup* prints instead what an administrator
	must create or alter, and with *--grant* the least privileges for the job's
	account. *--lookup* prints the join that finds a fact's surrogate key, and
	*--explain* the database's plans.

*show* _job_ [_key_...] [*--as-of* _time_] [*--csv*]
	Print the versions of one key, or the dimension as it was at a time.

*log* [_job_...] [*--limit* _count_]
	List past runs, newest first.

*changes* _job_ [*--run* _number_ | *--since* _number_]
	List the versions that the newest run that changed the target wrote; or those
	of one run, or of all runs after one.

*rejects* _job_
	List the rows that were set aside, with their run and the reason.

*verify* [_job_...] [*--repair*]
	Look for broken history, whoever wrote it. *--repair* is a run that ends
	each version no later than the next one starts, and corrects the flags
	and the facts.

# THE SERVICE

*serve*
	Run the jobs by their schedules, in the foreground. With *--json*, each
	run's result is also printed to standard output.

*trigger* [_job_...] [*--wait*] [*--force*] [*--socket* _path_]
	Ask the service to run the jobs, paused or not. With *--wait*, report and
	exit as *run* does.

*status* [_job_...] [*--socket* _path_]
	Show each job's state, last result and next run. The exit status is 1 if a
	last run failed or was refused, or a job cannot be probed.

*pause* _job_, *resume* _job_
	Stop and restart the runs that come from the job's schedule, its
	*depends_on* and SIGUSR1. The pause is kept in the database, so it needs no
	running service and outlasts a restart.

*--socket* names the service's control socket, and the job file is not read.

# SIGNALS TO THE SERVICE

*SIGUSR1*
	Run every job that is not paused.

*SIGHUP*
	Read the job file again. If it is wrong, the old jobs go on.

*SIGTERM*, *SIGINT*
	Let runs finish within *stop_timeout*, roll back the rest, and exit with
	status 0. A SIGINT during that wait rolls them back at once.

# EXIT STATUS

Of several failures the lowest status counts.

*0*
	Done.

*1*
	The database or the system failed.

*2*
	The command line or the job file is wrong, or does not fit the tables.

*3*
	The data was refused, or *verify* found a fault.

*4*
	The source was not ready.

# ENVIRONMENT

*SCDD_CONFIG*
	The job file.

*RUNTIME_DIRECTORY*, *XDG_RUNTIME_DIR*
	The control socket's folder, if the job file names no socket.

*NO_COLOR*
	Turns colour off.

# FILES

_/etc/scdd/scdd.yaml_
	The job file of the systemd unit _scdd.service_.

_/run/scdd/scdd.sock_
	That service's control socket.

_/usr/share/scdd/_
	An example job file, its JSON Schema, and alert rules for Prometheus.

_/usr/share/doc/scdd/_
	The manual. _production.md_ tells how to set the service up.

# SEE ALSO

*scdd.yaml*(5), *odbc.ini*(5), *systemctl*(1)
