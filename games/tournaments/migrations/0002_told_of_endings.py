from typing import Any

from django.db import migrations
from django.utils import timezone


def note_ended_matches(apps: Any, schema_editor: Any) -> None:
    """The worker used to search for ended matches, and may have stopped before it found the last ones."""
    tables, tournaments = (
        apps.get_model("tournaments", name).objects.using(schema_editor.connection.alias)
        for name in ("Table", "Tournament")
    )
    ended = tables.filter(state="playing", match__ended_at__isnull=False)
    tournaments.filter(status="active", pk__in=ended.values("tournament")).update(due_at=timezone.now())
    ended.update(state="done")


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0001_initial")]

    operations = [
        migrations.RemoveIndex("table", "table_playing"),
        migrations.RunPython(note_ended_matches, migrations.RunPython.noop),
    ]
