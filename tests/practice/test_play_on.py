import re

import pytest

from games import catalog
from games.bots import review
from games.computer import turns
from games.matches import being_played, records
from games.models import Match
from games.models.position_keys import position_key
from games.practice import sources
from games.records.parser import parse
from games.records.replay import final_position
from games.services import leaving, play, verification
from tests.support.boards import match_at, playthrough
from tests.support.matches import fresh, play_one, play_opening, play_out, play_until, start_match
from tests.support.refusals import refused

pytestmark = pytest.mark.standalone


def log_of(match):
    return list(match.events.values_list("text", flat=True))


def play_on(client, path, at, colour, level="1"):
    response = client.post(f"{path}play-on/?at={at}", {"colour": colour, "level": level})
    assert response.status_code == 302, response.text
    return Match.objects.latest("pk")


def opened(client, game, events):
    return client.post("/records/", {"text": f"game: {game}\nplayers: 2\n\n" + "\n".join(events)}).url


@pytest.mark.standalone  # A whole match is slow on PostgreSQL.
@pytest.mark.parametrize("name", ["otrixx-2p-line-1", "ditic-2p-six-1"])
def test_a_visitor_plays_on_with_new_dice_and_the_record_claims_no_proof(client, cast, name):
    original = match_at(name, cast)
    url, first = original.get_absolute_url(), original.colours[0]
    assert f"{url}play-on/?at=40" in client.get(f"{url}replay/?at=40").text
    assert "play-on" not in client.get(f"{url}replay/").text
    match = play_on(client, url, 40, first, "5")
    assert (log_of(match)[:40], match.inherited) == (log_of(original)[:40], 40)
    assert match.seed != original.seed
    assert [seat.bot for seat in match.seating] == ["", "5"]
    match = play_out(match)
    assert verification.problems(match.pk) == []
    assert records.check_dice(match) == (True, match.events.filter(actor="", position__gte=40).count())

    text = client.get(f"{match.get_absolute_url()}record/").text
    record = parse(text, catalog.RULESETS)
    assert (record.notes["continued-after"], record.notes["continued-from"]) == ("40", str(original.pk))
    assert (record.proof, "dice-" in text) == (None, False)
    assert final_position(record) == match.state
    page = client.post("/records/", {"text": text}, follow=True).text
    assert "goes on from step 40" in page
    assert "Dice verified" not in page


def test_every_position_of_a_record_can_be_played_on_from_with_all_seats(client, db):
    events = playthrough("ditic-2p-six-1")[:14]
    url = opened(client, "ditic", events)
    for at in range(len(events) + 1):
        match = play_on(client, url, at, "all")
        assert (match.is_on_one_device, match.inherited, log_of(match)[:at]) == (True, at, events[:at])
        assert verification.problems(play_one(match).pk) == []


def test_a_seat_that_had_left_stays_out(client_for, cast):
    original = play_until(start_match("otrixx", cast[:3]), lambda match: match.seq > 9)
    at = leaving.resign(original.pk, cast[0]).seq
    leaving.resign(original.pk, cast[1])
    client, url = client_for(cast[0]), original.get_absolute_url()
    assert client.post(f"{url}play-on/?at={at}", {"colour": "W", "level": "1"}).status_code == 422
    match = play_on(client, url, at, "all")
    assert [(seat.left, seat.user) for seat in match.seating] == [
        ("resigned", None),
        ("", cast[0]),
        ("", None),
    ]
    match = play_until(match, lambda match: match.seq > at + 8)
    assert {event.actor for event in match.events.filter(position__gte=at)} == {"", "P", "G"}


def test_inherited_moves_cannot_be_taken_back(client_for, cast):
    original = match_at("otrixx-2p-line-1", cast)
    match = play_on(client_for(cast[0]), original.get_absolute_url(), 40, "all")
    with refused("nothing_to_take_back"):
        play.take_back(match.pk, cast[0], match.seq)


def test_a_review_blames_nobody_for_inherited_moves():
    game, events = catalog.GAMES["otrixx"], playthrough("otrixx-2p-line-1")[:90]
    whole, later = (review.analyse(game, 2, events, first_event=first) for first in (0, 30))
    assert min(mistake["position"] for mistake in whole["mistakes"]) < 30
    assert min(mistake["position"] for mistake in later["mistakes"]) >= 30
    assert later["chances"] == whole["chances"]


@pytest.mark.parametrize(
    ("at", "status", "message"),
    [
        ("", 404, "no such step"),
        ("-1", 404, "no such step"),
        ("9999", 404, "no such step"),
        (None, 409, "decided"),
    ],
)
def test_a_bad_position_says_why(client, cast, at, status, message):
    original = match_at("otrixx-2p-line-1", cast)
    url = f"{original.get_absolute_url()}play-on/?at={original.seq if at is None else at}"
    for response in client.get(url), client.post(url, {"colour": "W", "level": "1"}):
        assert (response.status_code, message in response.text) == (status, True)
    assert Match.objects.count() == 1


def test_a_very_long_record_is_refused(client, db, monkeypatch):
    monkeypatch.setattr(sources, "MAX_EVENTS", 20)
    url = opened(client, "otrixx", playthrough("otrixx-2p-line-1"))
    assert "first 20 steps" in client.get(f"{url}play-on/?at=21").text


@pytest.mark.parametrize("game", ["otrixx", "ditic"])
def test_not_from_a_running_match_between_people_even_typed_up_as_a_record(client, alice, bob, game):
    running = play_until(start_match(game, [alice, bob]), lambda match: match.seq > 20)
    url = running.get_absolute_url()
    assert "play-on" not in client.get(f"{url}replay/?at=9").text
    assert client.post(f"{url}play-on/?at=9", {"colour": "all", "level": "1"}).status_code == 409
    copy = opened(client, game, log_of(running))
    response = client.post(f"{copy}play-on/?at=9", {"colour": "all", "level": "1"})
    assert (response.status_code, "people are playing now" in response.text) == (409, True)
    leaving.resign(running.pk, bob)
    play_on(client, copy, 9, "all")


def test_a_running_match_against_the_computer_refuses_nobody(client, alice):
    running = play_until(start_match("otrixx", [alice, "1"]), lambda match: match.seq > 20)
    play_on(client, opened(client, "otrixx", log_of(running)), 9, "all")


def with_another_early_roll(match):
    events = log_of(match)
    at = next(at for at, text in enumerate(events) if text.startswith("roll") and "joker" not in text)
    return [*events[:at], "roll joker", *events[at + 1 :]]


def test_another_way_to_the_same_position_is_refused_too(client, alice, bob):
    running = play_until(start_match("otrixx", [alice, bob]), lambda match: match.seq > 20)
    events = with_another_early_roll(running)
    copy = opened(client, "otrixx", events)
    for at in running.seq, running.seq - 1:  # With and without the last roll.
        assert "people are playing now" in client.get(f"{copy}play-on/?at={at}").text


def played_into(client, running, level="8"):
    """A copy with another early roll, played on from one move earlier, until it has the same pieces."""
    events = with_another_early_roll(running)
    last = running.events.filter(chosen=True, position__lt=running.seq).last()
    match = play_on(client, opened(client, "otrixx", events), last.position, last.actor, level)
    return play_one(match, last.text)


def test_the_computer_is_not_asked_about_a_running_match_however_it_was_reached(
    client_for, alice, bob, monkeypatch
):
    running = play_until(start_match("otrixx", [alice, bob]), lambda match: match.seq > 20)
    client, asked = client_for(alice), []
    match = played_into(client, running)
    assert (match.waiting_for_bot, match.state.cells) == (True, running.state.cells)

    def search(task, game, level, view, seed):
        asked.append(view.cells)
        return min(view.legal())

    monkeypatch.setattr(turns.pool, "run", search)
    turns.play_due()
    assert fresh(match).seq > match.seq
    assert running.state.cells not in asked

    match = leaving.resign(play_opening(fresh(match)).pk, alice)
    assert "people are playing now" in client.post(f"{match.get_absolute_url()}review/").text
    leaving.resign(running.pk, bob)
    assert client.post(f"{match.get_absolute_url()}review/").status_code == 302
    played_into(client, running)
    turns.play_due()
    assert running.state.cells in asked


@pytest.mark.parametrize(("steps", "is_refused"), [(20, False), (50, True)])
def test_a_match_from_an_empty_board_is_checked_once_it_is_past_its_opening(alice, bob, steps, is_refused):
    """The same dice and choices lead both to the same position."""
    running, own = (start_match("otrixx", seats) for seats in ([alice, bob], [alice, "8"]))
    running, own = (play_until(each, lambda match: match.seq > steps) for each in (running, own))
    assert own.state == running.state
    assert being_played.is_copy(own, [(own.seq, own.state)]) == is_refused


def test_the_computer_still_thinks_in_a_match_with_two_people(alice, bob, monkeypatch):
    match = start_match("otrixx", [alice, bob, "8"])
    match, asked = play_until(match, lambda match: match.seq > 50 and match.waiting_for_bot), []
    monkeypatch.setattr(turns.pool, "run", lambda *task: asked.append(task[3].cells) or min(task[3].legal()))
    turns.play_due()
    assert asked[0] == match.state.cells


def test_the_order_in_which_pieces_came_is_no_part_of_a_position(cast):
    state = play_until(start_match("ditic", cast[:2]), lambda match: len(match.state.dice) > 2).state
    backwards = state._replace(
        track=dict(reversed(state.track.items())), dice=dict(reversed(state.dice.items()))
    )
    assert position_key("ditic", backwards) == position_key("ditic", state)
    assert position_key("ditic", state._replace(dice={})) != position_key("ditic", state)


def test_the_earlier_moves_are_marked_as_the_originals(client_for, cast):
    client, original = client_for(cast[2]), match_at("otrixx-2p-line-1", cast)
    match = play_on(client, original.get_absolute_url(), 20, "W", "1")
    match = leaving.resign(play_until(match, lambda match: match.seq > 30).pk, cast[2])
    url = match.get_absolute_url()
    record = client.post("/records/", {"text": client.get(f"{url}record/").text}).url
    for page in url, f"{url}log/", f"{url}replay/", record:
        lines = re.findall(r'<li data-n="(\d+)"(.*?)</li>', client.get(page).text)
        named = [int(n) for n, line in lines if "carol" in line or "Computer" in line]
        marked = [int(n) for n, line in lines if "(original match)" in line]
        assert max(marked) < 20 <= min(named), page


@pytest.mark.parametrize("as_guest", [False, True])
def test_an_open_record_is_still_open_after_signing_up(client, sign_up, as_guest):
    url = opened(client, "otrixx", playthrough("otrixx-2p-line-1"))
    if as_guest:
        play_on(client, url, 9, "all")
    sign_up("newcomer")
    assert client.get(url).status_code == 200
