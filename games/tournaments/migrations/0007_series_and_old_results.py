from datetime import UTC, datetime, timedelta
from typing import Any
from zoneinfo import ZoneInfo, available_timezones

from django.db import migrations
from django.db.models import Q
from django.utils import timezone

LIVE_CLOCKS = ("5+10", "15+20")
FOR_GOOD = datetime(9000, 1, 1, tzinfo=UTC)


def _rows(apps: Any, schema_editor: Any, model: str) -> Any:
    return apps.get_model("tournaments", model).objects.using(schema_editor.connection.alias)


def make_series(apps: Any, schema_editor: Any) -> None:
    """Each date used to copy the last. Those that are alike, and on the same day, become one series."""
    series, found = _rows(apps, schema_editor, "Series"), dict[object, Any]()
    repeating = _rows(apps, schema_editor, "Tournament").exclude(repeat="").exclude(starts_at=None)
    for each in repeating.select_related("organiser").order_by("-pk"):
        zone = each.organiser.time_zone or each.organiser.browser_time_zone
        zone = zone if zone in available_timezones() else "UTC"
        local = each.starts_at.astimezone(ZoneInfo(zone))
        day = local.weekday() if each.repeat == "weekly" else local.day
        key = (each.organiser_id, each.name, each.game, each.private, each.group_id, each.repeat, day)
        if key not in found or each.status == "open":
            found[key] = series.create(
                repeat=each.repeat,
                first_start=each.starts_at,
                latest_start=each.starts_at,
                time_zone=zone,
                ended_at=None if each.status == "open" else each.ended_at or timezone.now(),
            )
        repeating.filter(pk=each.pk).update(series=found[key])


def keep_old_results(apps: Any, schema_editor: Any) -> None:
    """They keep their scoring. Only the places of removed and banned players close up."""
    _rows(apps, schema_editor, "Tournament").filter(ended_at__isnull=False).update(old_scoring=True)
    entrants = _rows(apps, schema_editor, "Entrant").filter(tournament__status="finished")
    barred = entrants.filter(Q(out="removed") | Q(user__suspended_until=FOR_GOOD))
    barred.update(rank=None)
    for tournament_id in set(barred.values_list("tournament", flat=True)):
        ranks = dict(entrants.filter(tournament=tournament_id).exclude(rank=None).values_list("pk", "rank"))
        for pk, rank in ranks.items():
            entrants.filter(pk=pk).update(rank=1 + sum(other < rank for other in ranks.values()))


def set_reminders(apps: Any, schema_editor: Any) -> None:
    coming = _rows(apps, schema_editor, "Tournament").filter(status="open").exclude(starts_at=None)
    for pk, starts_at, clock in coming.values_list("pk", "starts_at", "clock"):
        remind_at = starts_at - (timedelta(minutes=30) if clock in LIVE_CLOCKS else timedelta(days=1))
        if remind_at > timezone.now():
            coming.filter(pk=pk).update(remind_at=remind_at, due_at=remind_at)


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0006_running_tournaments"), ("accounts", "0004_groups")]

    operations = [
        migrations.RunPython(make_series, migrations.RunPython.noop),
        migrations.RunPython(keep_old_results, migrations.RunPython.noop),
        migrations.RunPython(set_reminders, migrations.RunPython.noop),
    ]
