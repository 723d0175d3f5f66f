import csv
import re
from dataclasses import replace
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
from games.tournaments import watchers
from games.tournaments.models import Tournament
from games.tournaments.plans import Plan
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
        ({"rounds": 21}, "from 1 to 20 rounds"),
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


def rows_of(response):
    body = response.text.partition("<tbody>")[2].partition("</tbody>")[0]
    cells = (
        re.findall(r"<t[dh].*?</t[dh]>", row.replace("<small>", " "), re.S) for row in body.split("<tr")[1:]
    )
    return [[" ".join(strip_tags(cell).split()) for cell in row] for row in cells]


def test_the_tie_breaks_can_be_recomputed_from_the_crosstable_with_byes_and_forfeits(olga, client):
    tournament = started(olga, people(5), rounds=3)
    forfeited = running(tournament)[0]
    leaving.resign(forfeited.pk, forfeited.seating[0].user)
    tournament = play_round(play_round(play_round(tournament)))
    rows = rows_of(client.get(f"{tournament.link}crosstable/"))
    assert [word in str(rows) for word in ("won by forfeit", "bye")] == [True, True]
    points = {row[1]: float(row[2]) for row in rows}
    for _rank, name, _points, met, beaten, _wins, *cells in rows:
        worth = [points[name if "bye" in cell or "forfeit" in cell else cell.split()[1]] for cell in cells]
        scores = [float(cell.split()[0]) for cell in cells]
        assert (points[name], float(met)) == (sum(scores), sum(worth))
        assert float(beaten) == sum(score * each for score, each in zip(scores, worth, strict=True))


def test_the_standings_have_rank_name_and_points_with_ties_as_ties(olga, client):
    rows = rows_of(client.get(play_round(started(olga, people(5))).link))
    # Round 2 has its bye already.
    assert [(rank, points) for rank, _name, points in rows] == [("=1", "1")] * 4 + [("5", "0")]


def test_a_large_field_is_shown_a_page_at_a_time_and_drawn_once_for_each_change(olga, client, client_for):
    field = people(40)
    tournament = started(olga, field)
    page = client.get(tournament.link)
    assert (len(rows_of(page)), page.text.count("mini-board")) == (32, 16)
    last, [match, *_] = (
        client_for(field[-1]),
        [each for each in running(tournament) if each.seat_of(field[-1])],
    )
    leaving.resign(match.pk, field[-1])
    assert 'href="?page=2#player' in last.get(tournament.link).text
    assert len(rows_of(client.get(tournament.link, {"page": 2}))) == 8
    with CaptureQueriesContext(connection) as queries:
        last.get(f"{tournament.link}state/")
    assert not [
        each for each in queries if "tournaments_entrant" in each["sql"] or "tournaments_table" in each["sql"]
    ]


def test_the_page_renews_itself_only_when_something_has_changed(olga, client):
    tournament = started(olga, people(4))
    poll = re.search(r'id="tournament".*? hx-get="(.*?)"', client.get(tournament.link).text)[1]
    assert client.get(poll, headers=HTMX).status_code == 204
    assert client.get(f"{tournament.link}tables/", headers=HTMX).text.count("mini-board") == 2
    win(running(tournament)[0])
    worked(tournament)
    renewed = client.get(poll, headers=HTMX).text
    assert ("<strong>1</strong>" in renewed, "<html" in renewed) == (True, False)


def test_a_crowd_asks_less_often_but_not_the_organiser(olga, client, client_for, clock):
    tournament = started(olga, people(2), clock="5+10")

    def interval(viewer):
        return int(re.search(r'hx-trigger="every (\d+)s"', viewer.get(tournament.link).text)[1])

    assert interval(client) == 3
    for _ in range(2 * 190):
        watchers.count_in(tournament, 15)
    assert (interval(client), interval(client_for(olga))) == (15, 3)
    clock.advance(seconds=2 * watchers.WINDOW_SECONDS)
    assert interval(client) == 3


def test_only_the_organiser_sees_who_is_missing_and_not_those_who_hide_it(olga, client_for):
    here, away, hidden = field = people(3)
    hidden.hide_presence = True
    hidden.save()
    tournament = opened(olga, field, clock="5+10")
    assert "Not here now" not in client_for(here).get(tournament.link).text
    assert f"if a round starts: {away}<" in client_for(olga).get(tournament.link).text


def test_signing_up_from_log_in_to_enter_enters(olga, client, sign_up):
    tournament = opened(olga, private=True)
    log_in = client.post(f"{tournament.get_absolute_url()}join/{tournament.invite_query}").url
    back = sign_up("newcomer", query=log_in[log_in.index("?") :]).url
    assert "You are in “Cup”." in client.get(back, follow=True).text
    assert tournament.entrants.get().user.username == "newcomer"


def test_the_edit_form_keeps_what_was_not_touched(olga, alice, client_for):
    start = timezone.now() + timedelta(days=2)
    tournament = opened(olga, [alice], name="Olga’s cup", goal=2, starts_at=start, allows_vacation=False)
    organiser, url = client_for(olga), f"{tournament.link}edit/"
    form = organiser.get(url).context["form"]
    sent = {each.name: each.value() for each in form if each.value()} | {
        "starts_at": f"{start:%Y-%m-%dT%H:%M}"
    }
    assert (organiser.post(url, sent).status_code, notices_of(alice)) == (302, [])
    organiser.post(url, sent | {"rounds": 3})
    assert Plan.of(Tournament.objects.get()) == replace(Plan.of(tournament), rounds=3)


def test_the_download_is_in_the_readers_language(olga, client):
    tournament = play_round(started(olga, people(3), seats=3, rounds=1))
    text = client.get(f"{tournament.link}standings.csv", headers={"Accept-Language": "fr"}).content
    heading, first, *_ = text.decode("utf-8-sig").splitlines()
    assert (heading.split(";")[:3], first) == (["rang", "nom", "points"], "1;p0;1;0,25;0,25;1;;1")


def test_queries_do_not_grow_with_the_field(olga, client_for):
    client, counts = client_for(olga), []
    for size in 4, 24:
        tournament = play_round(started(olga, people(size, f"n{size}-")))
        cache.clear()
        with CaptureQueriesContext(connection) as queries:
            for path in (
                tournament.link,
                f"{tournament.link}standings.csv",
                f"{tournament.link}crosstable/",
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
        (1, match.seating[1].name, 1, [1, 1, 1]),
        (2, first["byes"][0], 1, [1, 1, 0]),
        (3, match.seating[0].name, 0, [0, 0, 0]),
    ]


def test_the_api_has_the_organisers_acts(olga, client):
    field, token = people(4), tokens.create(olga)

    def act(what, **body):
        url = f"/api/v1/tournaments/{tournament.pk}/{what}"
        return client.post(url, body, "application/json", headers={"Authorization": f"Bearer {token}"}).json()

    tournament = opened(olga, field, private=True, goal=1)
    edited = act("edit", rounds=3, at_word=True)
    assert [edited[name] for name in ("name", "goal", "private", "planned_rounds")] == ["Cup", 1, True, 3]
    assert [act("edit", clock="none")["code"], act("finish")["code"]] == ["needs_clock", "not_started"]
    assert act("remove", player="p3")["standings"][-1]["out"] == "excluded"
    assert act("add", names=["Ann"])["standings"][-2]["name"] == "Ann"
    tables = act("start")["rounds"][0]["tables"]
    assert [(each["match"] is None) == ("Ann" in each["players"]) for each in tables] == [True, True]
    assert [act("pause")["paused"], act("resume")["paused"], act("next-round")["code"]] == [
        True,
        False,
        "round_not_over",
    ]
    act("real-board", round=1, table=next(each["number"] for each in tables if each["match"]))
    for number in 1, 2:
        entered = act("result", round=1, table=number, places=[1, None])
    assert [each["places"] for each in entered["rounds"][0]["tables"]] == [[1, None]] * 2
    act("readmit", player="p3")
    assert len(act("next-round")["rounds"]) == 2
    ended = act("finish")
    assert (ended["status"], ended["end_reason"], ended["acts"][0]["kind"]) == (
        "finished",
        "finished_early",
        "finish",
    )
    assert api(client, field[0], f"/{tournament.pk}/finish", {}).json()["code"] == "not_organiser"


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
    assert "stopped the tournament “Kind words”" in notices_of(field[0])[-1]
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
