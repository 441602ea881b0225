"""Every rendered statement must parse, but for those listed here; and those must not, so the list stays true."""

import json
import logging
import subprocess
import sys
from fnmatch import fnmatchcase

import sqlglot

GRAMMARS = {"sqlserver": "tsql", "oracle": "oracle", "snowflake": "snowflake"}

# How a part starts, and why sqlglot says nothing about it.
UNCHECKED = {
    "sqlserver": {
        "SET IDENTITY_INSERT": "passed through as an opaque command",
        "SET NOCOUNT ON\nDECLARE": "the lock's batch is passed through as an opaque command",
        "SET XACT_ABORT,": "it knows no list of options in one SET",
        "SET NOCOUNT,": "it knows no list of options in one SET",
        "IF @@TRANCOUNT": "it knows IF only as a function",
        "EXEC sp_rename": "passed through as an opaque command",
    },
    "oracle": {
        "ALTER SESSION": "passed through as an opaque command",
        "ALTER TABLE * MODIFY": "passed through as an opaque command",
        "LOCK TABLE": "it has no such statement",
    },
    "snowflake": {
        "EXPLAIN USING TEXT": "passed through as an opaque command",
        "DESCRIBE TABLE": "it does not know the pipe, ->>",
    },
}

# It knows no CACHE among an identity's options, so that is taken out and the rest of the statement parsed.
UNKNOWN_CLAUSE = " (CACHE 1000)"


def objection(sql, grammar):
    try:
        trees = sqlglot.parse(sql.replace(UNKNOWN_CLAUSE, ""), read=grammar)
    except sqlglot.errors.SqlglotError as error:
        return str(error)
    return "opaque" if any(tree and tree.find(sqlglot.exp.Command) for tree in trees) else None


def check(program, dialect):
    lines = subprocess.run([program, dialect], capture_output=True, text=True, check=True).stdout
    parts = {part["sql"]: part for part in map(json.loads, lines.splitlines())}
    excused = dict.fromkeys(UNCHECKED[dialect], 0)
    faults = []
    for sql, part in parts.items():
        reason = objection(sql, GRAMMARS[dialect])
        start = next((start for start in excused if fnmatchcase(sql, start + "*")), None)
        if reason and start:
            excused[start] += 1
        elif reason:
            faults.append(f"{part['name']} of job {part['job']}: {reason}")
    parsed = len(parts) - sum(excused.values()) - len(faults)
    print(f"{dialect}: {parsed} of {len(parts)} distinct statements parsed")
    for start, count in excused.items():
        print(f"  not checked, {count} like {start!r}: {UNCHECKED[dialect][start]}")
    if shortened := sum(UNKNOWN_CLAUSE in sql for sql in parts):
        print(f"  {shortened} were parsed without{UNKNOWN_CLAUSE}")
    faults += [f"{start!r} needs no excuse" for start, count in excused.items() if not count]
    if not objection("SELECT (1 FROM t", GRAMMARS[dialect]):
        faults.append("the parser accepts anything")
    for fault in faults:
        print(f"  FAULT: {fault}")
    return parsed and not faults


logging.getLogger("sqlglot").setLevel(logging.ERROR)
sys.exit(0 if all([check(sys.argv[1], dialect) for dialect in GRAMMARS]) else 1)
