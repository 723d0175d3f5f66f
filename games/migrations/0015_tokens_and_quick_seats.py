from typing import Any

from django.db import migrations, models


def mark_waiting_hosts(apps: Any, schema_editor: Any) -> None:
    seats = apps.get_model("games.Seat").objects.using(schema_editor.connection.alias)
    seats.filter(match__status="open", match__quick=True, user=models.F("match__host")).update(quick=True)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0014_going_matches"),
    ]

    operations = [
        migrations.AddField(
            model_name="event",
            name="by_token",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="Sent with an API token. False also where nobody knows.",
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="quick",
            field=models.BooleanField(db_default=False, default=False, help_text="Taken by one-click play."),
        ),
        migrations.RunPython(mark_waiting_hosts, migrations.RunPython.noop),
    ]
