"""The records that a browser has opened. They live in its session, so nobody else sees a stranger's text."""

import hashlib
from dataclasses import replace

from allauth.core.exceptions import ImmediateHttpResponse
from django.contrib import messages
from django.http import HttpRequest
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from games import catalog
from games.records import result
from games.records.parser import parse
from games.records.record import Record
from games.records.writer import write

MAX_RECORDS_IN_SESSION = 3
SESSION_KEY = "records"


def store(request: HttpRequest, record: Record) -> str:
    """Keep a record that has been checked, and return its key."""
    text = write(replace(record, notes=result.notes(result.read(record))))
    key = hashlib.sha256(text.encode()).hexdigest()[:12]
    others = [pair for pair in request.session.get(SESSION_KEY, []) if pair[0] != key]
    request.session[SESSION_KEY] = [[key, text], *others][:MAX_RECORDS_IN_SESSION]
    return key


def find(request: HttpRequest, key: str) -> Record:
    """If it is not there, the visitor is sent to open it again."""
    text = dict(request.session.get(SESSION_KEY, [])).get(key)
    if text is None:
        messages.info(request, _("That record is not open in this browser. Open it again here."))
        raise ImmediateHttpResponse(redirect("record_open"))
    # The events were checked and normalised when it was opened, so only the header needs parsing again.
    header, _blank, events = text.partition("\n\n")
    return replace(parse(header, catalog.RULESETS), events=tuple(events.splitlines()))
