"""Playing a lesson, a puzzle or a retry as its page would."""

import re

from django.db import connection
from django.test.utils import CaptureQueriesContext


def act(client, url, action, seq=0):
    return client.post(f"{url}act/", {"seq": seq, "action": action}, headers={"HX-Request": "true"})


def seq_of(reply):
    return re.search(r'data-seq="(\d+)"', reply.text)[1]


def play_line(client, url, line):
    """The reply to the line's last action."""
    seq = 0
    for action in line:
        if not action.startswith("drawn "):
            reply = act(client, url, action, seq)
            assert '<p id="refusal"></p>' in reply.text
            seq = seq_of(reply)
    return reply


def writes_of_looking(client, *urls):
    with CaptureQueriesContext(connection) as queries:
        assert {client.get(url).status_code for url in urls} == {200}
    return [query["sql"] for query in queries if not query["sql"].startswith("SELECT")]
