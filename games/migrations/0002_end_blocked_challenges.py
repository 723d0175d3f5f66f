from typing import Any

from django.db import migrations
from django.db.models import F
from django.utils import timezone


def end_blocked_challenges(apps: Any, schema_editor: Any) -> None:
    """A block used to only hide them. The worker closes a table once it has expired."""
    matches = apps.get_model("games.Match").objects.using(schema_editor.connection.alias)
    blocked = matches.filter(
        status="open", challenge=True, seats__user__blocks_made__blocked__seats__match=F("pk")
    )
    matches.filter(pk__in=blocked.values("pk")).update(expires_at=timezone.now())


class Migration(migrations.Migration):
    dependencies = [("games", "0001_initial")]

    operations = [migrations.RunPython(end_blocked_challenges, migrations.RunPython.noop)]
