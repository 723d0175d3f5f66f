from contextlib import suppress
from typing import Any

from django.conf import settings
from django.db import migrations, models

from games import catalog
from games.models.position_keys import MIN_EVENTS, position_key


def key_running_matches(apps: Any, schema_editor: Any) -> None:
    matches = apps.get_model("games.Match").objects.using(schema_editor.connection.alias)
    running = matches.filter(status="active", seq__gte=MIN_EVENTS).annotate(
        people=models.Count("seats__user")
    )
    for pk in list(running.filter(people__gt=1).values_list("pk", flat=True)):
        game, version, snapshot = matches.values_list("game", "rules_version", "snapshot").get(pk=pk)
        with suppress(KeyError, ValueError):  # A damaged snapshot gets its key at the next move.
            state = catalog.GAMES[game].rules(version).load(snapshot)
            matches.filter(pk=pk).update(position_key=position_key(game, state))


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0007_numbered_levels"),
        ("tournaments", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="position_key",
            field=models.CharField(
                blank=True,
                help_text="Set while people play it: see position_keys.py.",
                max_length=16,
                null=True,
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("position_key__isnull", False)),
                fields=["position_key"],
                name="match_position",
            ),
        ),
        migrations.RunPython(key_running_matches, migrations.RunPython.noop),
    ]
