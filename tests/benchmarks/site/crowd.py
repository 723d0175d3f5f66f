"""Sets up the pages that the crowd benchmark visits, on the real site's database."""

import json

from django.conf import settings
from django.db import transaction
from django.test import Client

from games.matches.records import record_of
from games.records.writer import write
from games.reviews import analysis, requests
from tests.support import tournaments
from tests.support.matches import play_out, start_match
from tests.support.people import PASSWORD

FIELD = 64


def set_up():
    with transaction.atomic():
        field = tournaments.people(FIELD)
        match = play_out(start_match("ditic", field[:2], seed=1))
    cup = tournaments.started(field[0], field)
    with transaction.atomic():
        tournaments.play_round(cup)
    requests.ask(match, field[0], "")
    analysis.analyse_due()
    record, browser = write(record_of(match)), Client(SERVER_NAME="localhost")
    opened = browser.post("/records/", {"text": record})
    found = {
        "match": match.pk,
        "events": match.seq,
        "cup": cup.pk,
        "record": record,
        "opened": opened.url,
        "session": browser.cookies[settings.SESSION_COOKIE_NAME].value,
        "name": field[0].username,
        "password": PASSWORD,
    }
    print(json.dumps(found))
