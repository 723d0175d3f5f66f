"""The status panel of the admin's overview."""

from typing import Any

from django import template
from django.conf import settings

from config import VERSION
from games.hosting import download, heartbeat, status

register = template.Library()

MAX_LISTED_MAIL_FAILURES = 5


@register.simple_tag
def site_status() -> dict[str, Any]:
    parts = {
        part.__name__: part()
        for part in (status.backup, status.disk, status.mail, status.alerts, status.worker)
    }
    bad = [part.name for part in parts.values() if part.state == status.State.BAD]
    if settings.HEARTBEAT_URL:
        parts["heartbeat"] = heartbeat.part(all_is_well=not bad)
    return {
        "version": VERSION,
        "parts": parts,
        "bad": bad,
        "has_backup": download.offered() is not None,
        "mail_failures": status.mail_failures()[:MAX_LISTED_MAIL_FAILURES],
    }
