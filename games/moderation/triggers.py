"""Database triggers that keep the audit log append-only, even against raw SQL."""

from django.db import connections

from .models import AuditEntry

TABLE = AuditEntry._meta.db_table
ERROR = "The audit log can only be appended to."

INSTALL = {
    "sqlite": [
        f"CREATE TRIGGER IF NOT EXISTS audit_no_{name} BEFORE {event} ON {TABLE} {condition} "
        f"BEGIN SELECT RAISE(ABORT, '{ERROR}'); END"
        for name, event, condition in [
            ("update", "UPDATE", ""),
            ("delete", "DELETE", ""),
            # INSERT OR REPLACE deletes the old row without firing its trigger.
            ("replace", "INSERT", f"WHEN EXISTS (SELECT 1 FROM {TABLE} WHERE id = NEW.id)"),
        ]
    ],
    "postgresql": [
        # Truncating an empty log loses nothing, and importing a site into a new database does it.
        "CREATE OR REPLACE FUNCTION audit_refuse() RETURNS trigger LANGUAGE plpgsql AS "
        f"$$ BEGIN IF EXISTS (SELECT 1 FROM {TABLE}) THEN "
        f"RAISE integrity_constraint_violation USING MESSAGE = '{ERROR}'; END IF; RETURN NULL; END $$",
        f"CREATE OR REPLACE TRIGGER audit_no_change BEFORE UPDATE OR DELETE ON {TABLE} "
        "FOR EACH ROW EXECUTE FUNCTION audit_refuse()",
        f"CREATE OR REPLACE TRIGGER audit_no_truncate BEFORE TRUNCATE ON {TABLE} "
        "EXECUTE FUNCTION audit_refuse()",
    ],
}
ALLOW_EMPTYING = {
    "sqlite": ["DROP TRIGGER IF EXISTS audit_no_delete"],
    "postgresql": [f"DROP TRIGGER IF EXISTS audit_no_truncate ON {TABLE}"],
}


def install(using: str) -> None:
    _run(using, INSTALL)


def allow_emptying(using: str) -> None:
    """Only for `flush`, which empties the whole site and then calls `install`."""
    _run(using, ALLOW_EMPTYING)


def _run(using: str, statements: dict[str, list[str]]) -> None:
    connection = connections[using]
    if TABLE in connection.introspection.table_names():
        with connection.cursor() as cursor:
            for statement in statements[connection.vendor]:
                cursor.execute(statement)
