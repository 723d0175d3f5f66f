from typing import Any

from django.db import migrations, models


def set_kinds(apps: Any, schema_editor: Any) -> None:
    matches, seats = (
        apps.get_model("games", name).objects.using(schema_editor.connection.alias)
        for name in ("Match", "Seat")
    )
    shared = (
        seats.filter(user__isnull=False)
        .values("match")
        .annotate(count=models.Count("pk"))
        .filter(count__gt=1)
    )
    matches.filter(started_at__isnull=False).exclude(pk__in=shared.values("match")).update(kind="computer")
    matches.filter(casual_reason="practice").update(kind="practice")
    matches.filter(pk__in=seats.filter(user=None, bot="").values("match")).update(kind="one_device")
    matches.filter(tournament__isnull=False).update(kind="tournament")


class Migration(migrations.Migration):
    dependencies = [("games", "0008_position_keys")]

    operations = [
        migrations.AddField(
            "match",
            "kind",
            models.CharField(
                max_length=10,
                choices=[
                    ("people", "People"),
                    ("computer", "Computer"),
                    ("practice", "Practice"),
                    ("one_device", "One Device"),
                    ("tournament", "Tournament"),
                ],
                default="people",
            ),
        ),
        migrations.RunPython(set_kinds, migrations.RunPython.noop),
    ]
