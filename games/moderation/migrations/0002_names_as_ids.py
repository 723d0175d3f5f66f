import re
from datetime import datetime
from typing import Any

from django.db import migrations, models
from django.utils import timezone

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

    def to_ids(text: Any, written: datetime) -> Any:
        """An account that came later cannot be the one that was meant."""
        return mentions.to_ids(text, among=users.filter(date_joined__lte=written))

    def keeping_ids(text: Any, written: datetime) -> Any:
        """An entry already has the names of those whom it concerns as ids."""
        parts = re.split(r"(⟦\d+⟧)", text)
        return "".join(part if n % 2 else to_ids(part, written) for n, part in enumerate(parts))

    def in_params(params: Any, written: datetime) -> Any:
        return {**params, "reason": to_ids(params["reason"], written)}

    suspended = users.exclude(suspension_reason="").annotate(now=models.Value(timezone.now()))
    schema_editor.execute(ALLOW_UPDATES[schema_editor.connection.vendor])
    for rows, field, time, convert in [
        (entries, "reason", "at", keeping_ids),
        (reports, "text", "created_at", to_ids),
        (suspended, "suspension_reason", "now", to_ids),
        (notices.filter(params__has_key="reason"), "params", "created_at", in_params),
    ]:
        for pk, value, written in list(rows.values_list("pk", field, time)):
            if (stored := convert(value, written)) != value:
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
