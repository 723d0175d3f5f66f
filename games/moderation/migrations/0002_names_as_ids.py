import re
from typing import Any

from django.db import migrations, models

from accounts import mentions

# games.moderation.triggers puts the trigger back after every `migrate`.
ALLOW_UPDATES = {
    "sqlite": "DROP TRIGGER IF EXISTS audit_no_update",
    "postgresql": "DROP TRIGGER IF EXISTS audit_no_change ON moderation_auditentry",
}


def store_names_as_ids(apps: Any, schema_editor: Any) -> None:
    users, entries, reports, notices = (
        apps.get_model(name).objects.using(schema_editor.connection.alias)
        for name in ("accounts.User", "moderation.AuditEntry", "moderation.Report", "notifications.Notice")
    )

    def to_ids(text: str) -> str:
        return mentions.to_ids(text, among=users.all())

    def keeping_ids(text: str) -> str:
        """An entry already has the names of those whom it concerns as ids."""
        return "".join(part if n % 2 else to_ids(part) for n, part in enumerate(re.split(r"(⟦\d+⟧)", text)))

    schema_editor.execute(ALLOW_UPDATES[schema_editor.connection.vendor])
    for rows, field, convert in [
        (entries, "reason", keeping_ids),
        (reports, "text", to_ids),
        (users.exclude(suspension_reason=""), "suspension_reason", to_ids),
        (notices.filter(params__has_key="reason"), "params", lambda p: {**p, "reason": to_ids(p["reason"])}),
    ]:
        for pk, value in list(rows.values_list("pk", field)):
            if (stored := convert(value)) != value:
                rows.filter(pk=pk).update(**{field: stored})


class Migration(migrations.Migration):
    dependencies = [("moderation", "0001_initial"), ("notifications", "0001_initial")]

    operations = [
        migrations.AlterField(
            model_name="auditentry",
            name="own_case",
            field=models.BooleanField(default=False, help_text="The moderator had a part in the case."),
        ),
        migrations.RunPython(store_names_as_ids, migrations.RunPython.noop),
    ]
