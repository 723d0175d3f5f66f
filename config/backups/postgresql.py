"""Copying, checking and replacing a PostgreSQL database.

Only the site's own schema is touched. Nothing here takes a connection from the site's pool.
"""

import os
import re
import shutil
import subprocess
from pathlib import Path
from typing import Any

import psycopg
from django.db import connection
from psycopg import sql
from psycopg.conninfo import make_conninfo

from .errors import BackupError, NoProgram

FILENAME = "tessera.pgdump"
OWN_TABLES = "pg_class WHERE relkind = 'r' AND relnamespace = to_regnamespace(quote_ident(current_schema()))"


def has_site() -> bool:
    return _value("SELECT to_regclass('games_match') IS NOT NULL")


def has_tables() -> bool:
    return _value(f"SELECT count(*) > 0 FROM {OWN_TABLES}")


def is_in_use() -> bool:
    """A server or worker on any machine keeps connections open."""
    return _value(
        "SELECT count(*) > 0 FROM pg_stat_activity WHERE datname = current_database() "
        "AND usename = current_user AND backend_type = 'client backend' AND application_name != %s",
        [__name__],
    )


def size() -> int:
    """At least the size of a copy, in bytes."""
    return int(_value(f"SELECT coalesce(sum(pg_table_size(oid)), 0) FROM {OWN_TABLES}"))


def copy_to(folder: Path) -> None:
    """Consistent, even while the site runs."""
    (folder / FILENAME).touch(mode=0o600)
    schema = _value("SELECT quote_ident(current_schema())")
    options = ["--format=custom", f"--schema={schema}", "--lock-wait-timeout=60s"]
    _run("pg_dump", *_target(), *options, f"--file={folder / FILENAME}")


def keep_in(folder: Path) -> None:
    copy_to(folder)


def fetch(source: Path, folder: Path) -> None:
    shutil.copyfile(source / FILENAME, folder / FILENAME)


def check(folder: Path) -> set[tuple[str, str]]:
    """Read the whole copy, and return the migrations that it has had."""
    _read(folder, f"--file={os.devnull}")
    rows = _read(folder, "--data-only", "--table=django_migrations", "--file=-")
    return set(re.findall(r"^\d+\t(\w+)\t(\w+)\t", rows, re.MULTILINE))


def replace_with(folder: Path) -> None:
    """In one transaction. `pg_restore --clean` would leave the tables that were added since the copy."""
    # A file and not a pipe, or psql would commit what it had read if pg_restore were killed.
    script = folder / "restore.sql"
    _read(folder, "--clean", "--if-exists", "--no-owner", "--no-privileges", f"--file={script}")
    tables = _value(f"SELECT array_agg(relname::text) FROM {OWN_TABLES}") or []
    drops = [sql.SQL("DROP TABLE {} CASCADE").format(sql.Identifier(name)).as_string() for name in tables]
    options = ["--no-psqlrc", "--quiet", "--single-transaction", "--set=ON_ERROR_STOP=1"]
    quiet = "SET client_min_messages = error"
    _run("psql", *_target(), *options, f"--command={'; '.join([quiet, *drops])}", f"--file={script}")


def _read(folder: Path, *options: str) -> str:
    schema = _value("SELECT current_schema()")
    return _run("pg_restore", f"--schema={schema}", *options, str(folder / FILENAME))


def _parameters() -> dict[str, Any]:
    """Django's, without those that only psycopg knows."""
    known = {option.keyword.decode() for option in psycopg.pq.Conninfo.get_defaults()}
    given = connection.get_connection_params()
    return {name: value for name, value in given.items() if name in known} | {"application_name": __name__}


def _value(query: str, values: list[str] | None = None) -> Any:
    with connection.wrap_database_errors, psycopg.connect(**_parameters()) as own:
        [(value,)] = own.execute(query, values)
    return value


def _target() -> list[str]:
    """Without the password, since other users of the machine can read a command line."""
    public = {name: value for name, value in _parameters().items() if name != "password"}
    return ["--no-password", f"--dbname={make_conninfo(**public)}"]


def _run(program: str, *arguments: str) -> str:
    if not shutil.which(program):
        raise NoProgram(f"{program} is not installed. It comes with PostgreSQL's client programs")
    password = _parameters().get("password")
    environment = os.environ | ({"PGPASSWORD": password} if password else {})
    result = subprocess.run(
        [program, *arguments], env=environment, capture_output=True, encoding="utf-8", errors="replace"
    )
    if result.returncode:
        # Later lines may quote rows, which hold secrets.
        raise BackupError(result.stderr.partition("\n")[0] or f"{program} was stopped")
    return result.stdout
