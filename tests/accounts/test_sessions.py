from django.contrib.sessions.models import Session
from django.test import Client

from accounts import sessions

RECORD = {"text": "game: otrixx\nplayers: 2\n"}


def visitor():
    client = Client()
    client.post("/records/", RECORD)
    return client


def stored(*clients):
    return [Session.objects.filter(pk=client.cookies["sessionid"].value).exists() for client in clients]


def test_a_visitors_session_goes_after_a_month_and_a_players_stays(clock, alice, log_in):
    passing, player = visitor(), visitor()
    log_in("alice", through=player)
    for days, expected in (29, [True, True]), (2, [False, True]), (148, [False, True]):
        clock.advance(days=days)
        sessions.clear_sessions()
        assert stored(passing, player) == expected


def test_past_their_total_size_the_oldest_visitors_go_and_no_player(clock, alice, client_for, monkeypatch):
    clients = [client_for(alice)]
    clock.advance(days=170)
    for _ in range(3):
        clients.append(visitor())
        clock.advance(hours=1)
    size = len(Session.objects.latest("expire_date").session_data)
    monkeypatch.setattr(sessions, "MAX_VISITOR_BYTES", 2 * size)

    sessions.clear_sessions()

    assert stored(*clients) == [True, False, True, True]
