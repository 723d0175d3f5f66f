"""The site's routes, and those that only browser tests use."""

import hashlib
import json
from types import SimpleNamespace

from django.conf import settings
from django.http import HttpResponse
from django.urls import path
from django.views.decorators.csrf import csrf_exempt

from config import urls
from games.computer import turns
from games.live.hub import hub
from games.records import proof
from tests.browser import sandbox

# The dice and the computer's choices are the same in every run.
proof.secrets = SimpleNamespace(token_hex=lambda size: "5e" * size)
turns.salted_hmac = lambda salt, invite_and_seq: hashlib.sha256(invite_and_seq.partition(":")[2].encode())

_start_next = turns._start_next
turns._start_next = lambda exclude: (
    None if (settings.DATA_DIR / "computer-off").exists() else _start_next(exclude)
)


@csrf_exempt
def announce(request):
    """Stands in for Redis between the test's process and the server's."""
    hub.announce(json.loads(request.body))
    return HttpResponse()


urlpatterns = [*urls.urlpatterns, *sandbox.urlpatterns, path("announce/", announce)]
handler429, handler500 = urls.handler429, urls.handler500
