import csv
import re
from datetime import UTC, datetime, timedelta

import pytest
import qrcode
import time_machine
from django.core.cache import cache
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from django.utils.html import strip_tags
from qrcode.image.svg import SvgPathFillImage

from accounts import tokens
from games.moderation import tournaments as moderating
from games.moderation.models import AuditEntry, Report
from games.services import leaving
from games.tournaments.models import Tournament
from tests.support.moderation import confirm, make_moderator, notices_of, page_of
from tests.support.people import make_user
from tests.support.refusals import refused
from tests.support.tournaments import opened, people, play_round, running, started, win, worked

FORM = {"name": "Coupe d’été", "game": "ditic", "players": 3, "system": "swiss", "rounds": 4, "clock": "5+10"}
HTMX = {"HX-Request": "true"}


def api(client, user, path, body=None):
    headers = {"Authorization": f"Bearer {tokens.create(user, 'script')}"} if user else {}
    if body is None:
        return client.get(f"/api/v1/tournaments{path}", headers=headers)
    return client.post(f"/api/v1/tournaments{path}", body, "application/json", headers=headers)


def test_someone_organises_it_without_playing_and_others_enter(olga, client_for, alice, bob):
    organiser = client_for(olga)
    url = organiser.post("/tournaments/new/", FORM).url
    assert "at least two players" in organiser.post(f"{url}start/", follow=True).text
    for user in alice, bob, bob:
        assert "You are in" in client_for(user).post(f"{url}join/", follow=True).text
    assert "Only the tournament’s organiser" in client_for(bob).post(f"{url}start/", follow=True).text
    assert "Round 1 of 4" in organiser.post(f"{url}start/", follow=True).text
    match = Tournament.objects.get().matches.get()
    assert (set(match.names.values()), match.rated, match.clock) == ({"alice", "bob"}, False, "5+10")
    page = client_for(alice).get(url).text
    assert f'id="to-live-match" href="{match.get_absolute_url()}"' in page
    assert 'class="mini-board"' in page


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"name": "a\u202eb"}, "plain text"),
        ({"name": "\u200d"}, "plain text"),
        ({"rounds": 21}, "less than or equal to 20"),
        ({"clock": "none"}, "Select a valid choice"),
        ({"starts_at": "2020-01-01T20:00"}, "must be in the future"),
    ],
)
def test_a_bad_form_says_why(olga, client_for, change, message):
    response = client_for(olga).post("/tournaments/new/", FORM | change)
    assert (response.status_code, message in response.text, Tournament.objects.count()) == (422, True, 0)


def test_the_start_is_read_in_the_organisers_time_zone(olga, client_for):
    olga.time_zone = "Asia/Tokyo"
    olga.save()
    day = (timezone.now() + timedelta(days=5)).date()
    client_for(olga).post("/tournaments/new/", FORM | {"starts_at": f"{day}T20:00"})
    assert Tournament.objects.get().starts_at.hour == 11


def test_a_private_one_needs_its_link_which_the_qr_code_holds(olga, client, client_for, alice, bob):
    tournament = opened(olga, people(4), private=True)
    url, key = tournament.get_absolute_url(), f"?invite={tournament.invite}"
    for path in "", "qr.svg", "standings.csv", "join/", "?invite=wrong":
        assert client_for(bob).get(url + path).status_code == 404
    assert tournament.title not in client_for(bob).get("/tournaments/").text
    assert f'action="{url}join/{key}"' in client.get(url + key).text
    expected = qrcode.make(f"http://testserver{url}{key}", image_factory=SvgPathFillImage).to_string()
    assert client.get(f"{url}qr.svg{key}").content == expected
    assert tournament.invite not in client_for(make_moderator()).get(url).text
    client_for(alice).post(f"{url}join/{key}")
    client_for(olga).post(f"{url}start/")
    other = next(match for match in running(tournament) if not match.seat_of(alice))
    linked = f'href="{other.get_absolute_url()}"'
    assert [linked in each.get(url + key).text for each in (client, client_for(alice))] == [False, True]
    assert [client_for(user).get(other.get_absolute_url()).status_code for user in (alice, olga, bob)] == [
        200,
        200,
        404,
    ]


def test_the_tie_breaks_can_be_recomputed_from_the_page_with_byes_and_forfeits(olga, client):
    tournament = started(olga, people(5), rounds=3)
    forfeited = running(tournament)[0]
    leaving.resign(forfeited.pk, forfeited.seating[0].user)
    tournament = play_round(play_round(play_round(tournament)))
    body = client.get(tournament.link).text.partition("<tbody>")[2]
    assert ("forfeit" in body, "bye" in body) == (True, True)
    rows = [re.findall(r"<td.*?</td>", row, re.S) for row in body.split("<tr")[1:]]
    points = [float(strip_tags(row[1])) for row in rows]
    for row, own in zip(rows, points, strict=True):
        opponents = [
            (sign, points[int(line) - 1]) for sign, line in re.findall(r"([+−])(\d+) ", "".join(row[2:5]))
        ]
        wins = [theirs for sign, theirs in opponents if sign == "+"]
        assert own == len(wins) + "".join(row).count("bye")
        assert [float(strip_tags(cell)) for cell in row[5:]] == [
            sum(p for _, p in opponents),
            sum(wins),
            len(wins),
        ]


def test_the_page_renews_itself_only_when_something_has_changed(olga, client):
    tournament = started(olga, people(4))
    shown = {"revision": tournament.revision}
    assert client.get(tournament.link, shown, headers=HTMX).status_code == 204
    assert client.get(tournament.link, {"boards": 1}, headers=HTMX).text.count("mini-board") == 2
    win(running(tournament)[0])
    worked(tournament)
    renewed = client.get(tournament.link, shown, headers=HTMX).text
    assert ("<strong>1</strong>" in renewed, "<html" in renewed) == (True, False)


def test_queries_do_not_grow_with_the_field(olga, client_for):
    client, counts = client_for(olga), []
    for size in 4, 24:
        tournament = play_round(started(olga, people(size, f"n{size}-")))
        cache.clear()
        with CaptureQueriesContext(connection) as queries:
            for path in (
                tournament.link,
                f"{tournament.link}standings.csv",
                f"/api/v1/tournaments/{tournament.pk}",
                "/tournaments/",
            ):
                assert client.get(path).status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_names_stay_text_in_the_download(olga, client):
    field = [make_user(name) for name in ("+1+2", "1e5", "Léa")]
    tournament = play_round(started(olga, field, seats=3, rounds=1))
    rows = list(
        csv.reader(client.get(f"{tournament.link}standings.csv").content.decode("utf-8-sig").splitlines())
    )
    assert rows[:2] == [
        ["rank", "username", "points", "opponents", "beaten", "wins", "out", "round_1"],
        ["1", "'+1+2", "1", "0.25", "0.25", "1", "", "1"],
    ]
    assert {row[1] for row in rows[2:]} == {"'1e5", "Léa"}


def test_the_podium_shows_on_profiles_unless_it_is_private(olga, client, client_for):
    field = people(2)
    for name, private in ("Open cup", False), ("Family cup", True):
        play_round(started(olga, field, name=name, private=private, rounds=1))
    assert [name in client.get("/players/p0/").text for name in ("Open cup", "Family cup")] == [True, False]
    assert "Family cup" in client_for(field[1]).get("/players/p0/").text
    assert "Open cup" not in client.get("/players/p1/").text


def test_the_api_runs_a_tournament(olga, client):
    field = people(3)
    made = api(
        client,
        olga,
        "",
        {"name": "Cup", "game": "otrixx", "players": 2, "system": "swiss", "rounds": 1, "private": True},
    ).json()
    path = f"/{made['id']}"
    assert (made["status"], made["rounds"], api(client, field[0], f"{path}/join", {}).status_code) == (
        "open",
        [],
        404,
    )
    assert api(client, None, "").json() == {"items": [], "count": 0}
    for user in field:
        api(client, user, f"{path}/join", {"invite": made["invite"]})
    assert api(client, field[0], f"{path}/start", {}).json()["code"] == "not_organiser"
    (first,) = api(client, olga, f"{path}/start", {}).json()["rounds"]
    match = Tournament.objects.get().matches.get()
    assert (first["matches"], len(first["byes"])) == ([match.pk], 1)
    api(client, match.seating[0].user, f"{path}/withdraw", {})
    worked(Tournament.objects.get())
    ended = api(client, olga, path).json()
    assert ended["status"] == "finished"
    assert [
        (each["rank"], each["username"], each["points"], each["tie_breaks"]) for each in ended["standings"]
    ] == [
        (1, match.seating[1].name, 1, [0, 0, 1]),
        (2, first["byes"][0], 1, [0, 0, 0]),
        (3, match.seating[0].name, 0, [1, 0, 0]),
    ]


def test_a_reported_tournament_is_renamed_loses_a_player_and_is_stopped(olga, client_for, client):
    field, mona = people(4), client_for(make_moderator())
    tournament = started(olga, field, name="Rude words")
    client_for(field[0]).post(f"/report/?tournament={tournament.pk}", {"topic": "name"})
    assert page_of(tournament, "rename") in mona.get(page_of(Report.objects.get())).text
    confirm(mona, page_of(tournament, "rename"), name="Kind words")
    assert "Rude words" not in client.get(tournament.link).text
    assert "renamed" in notices_of(olga)[-1]
    confirm(mona, page_of(tournament, "remove"), player=field[1].pk)
    assert len(running(tournament)) == 1
    assert "A moderator removed you" in client_for(field[1]).post(f"{tournament.link}join/", follow=True).text
    confirm(mona, page_of(tournament, "stop"))
    assert (worked(tournament).status, running(tournament)) == ("cancelled", [])
    assert "stopped your Otrixx tournament" in notices_of(field[0])[-1]
    assert [entry.act for entry in AuditEntry.objects.order_by("pk")] == [
        "rename_tournament",
        "remove_entrant",
        "stop_tournament",
    ]


def test_a_moderator_who_plays_in_it_judges_none_of_it(olga, client_for):
    mona, _ = make_moderator(), make_moderator("max")
    tournament = started(olga, [mona, *people(3)])
    with refused("own_case"):
        moderating.stop(mona, tournament.pk, "I am losing.")
    other = next(match for match in running(tournament) if not match.seat_of(mona))
    assert client_for(mona).get(page_of(other, "void")).status_code == 403


@pytest.mark.parametrize(("cookie", "shown"), [("", "18:30 (UTC)"), ("America/New_York", "13:30 (EST)")])
@time_machine.travel(datetime(2027, 1, 1, tzinfo=UTC))
def test_a_start_is_shown_with_its_zone(client, olga, cookie, shown):
    tournament = opened(olga, starts_at=datetime(2027, 1, 5, 18, 30, tzinfo=UTC))
    client.cookies["time_zone"] = cookie
    for url, language in (tournament.link, "en"), ("/tournaments/", "fr"):
        assert shown in client.get(url, headers={"Accept-Language": language}).text


@pytest.mark.parametrize("name", ["Cup 🩷", "👩\u200d👧 #2", "جام می\u200cخواهم", "⟦1⟧"])
def test_a_name_is_kept_as_typed(client, olga, name):
    assert f"<h1>{name}</h1>" in client.get(opened(olga, name=name).link).text
