"""The health check for monitors, and the response to a server error."""

import errno
import sys
from contextlib import suppress

from django.db import DatabaseError, InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views import defaults
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from config.http import try_again
from config.refusals import storage_unavailable
from games.live.messages import layer_works
from games.services import uptime


@require_safe
@never_cache
def healthz(request: HttpRequest) -> HttpResponse:
    database, working = "down", False
    with suppress(DatabaseError, InterfaceError):
        working = uptime.worker_is_running()
        database = "unwritable"
        uptime.record_server_heartbeat()  # Only a real write finds a full disk, or a read-only database.
        database = "ok"
    parts = {"channel_layer": layer_works(), "worker": working}
    report = {"database": database} | {name: "ok" if works else "down" for name, works in parts.items()}
    return JsonResponse(report, status=200 if set(report.values()) == {"ok"} else 503)


def server_error(request: HttpRequest) -> HttpResponse:
    """503 if the database is down or the disk is full, since a retry may work. Otherwise 500."""
    error = sys.exception()
    disk_full = isinstance(error, OSError) and error.errno == errno.ENOSPC
    if not disk_full and not isinstance(error, OperationalError | InterfaceError):
        return defaults.server_error(request)
    refusal = storage_unavailable()
    if request.path.startswith("/api/"):
        return refusal.as_json()
    return try_again.page(request, refusal, may_be_done=True)
