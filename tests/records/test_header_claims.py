"""A record's seal says what was checked, and a header that the events contradict is called out."""

import io
import json

import pytest
from django.core.management import call_command

from games.matches import records
from games.records.writer import write
from tests.support.matches import won_match

pytestmark = pytest.mark.standalone

CONTRADICTS, STOPS = "This record contradicts itself.", "Its moves stop before the end"


@pytest.fixture
def text(alice, bob):
    """White won, as Purple resigned."""
    return write(records.record_of(won_match("otrixx", alice, bob)))


def opened(client, text):
    return client.post("/records/", {"text": text}, follow=True).text


def conflicts(text, tmp_path):
    (tmp_path / "record.txt").write_text(text)
    call_command("replay", tmp_path / "record.txt", stdout=(out := io.StringIO()))
    return json.loads(out.getvalue()).get("header_conflicts", [])


def test_the_seal_says_what_it_does_not_cover(client, text, tmp_path):
    page = opened(client, text.replace("alice", "mallory"))
    assert 'class="badge success">Dice verified' in page and "Not checked: the names" in page
    assert (CONTRADICTS in page, STOPS in page, conflicts(text, tmp_path)) == (False, False, [])


@pytest.mark.parametrize(
    ("old", "new", "keys"),
    [
        ("winners: W", "winners: P", ["winners"]),
        ("winners: W", "Winners: w, p", ["winners"]),
        ("place-P: 2", "place-P: 1", ["place-P"]),
        ("(lone)", "(line)", ["result"]),
        ("finished (lone)", "cancelled (agreed)", ["result", "winners", "place-W", "place-P"]),
        ("left-P", "left-W", ["left-W"]),
        ("leave P\n", "", ["result", "winners", "place-W", "place-P", "left-P"]),
    ],
)
def test_a_changed_header_or_a_cut_end_is_called_out(client, text, tmp_path, old, new, keys):
    changed = text.replace(old, new)
    page = opened(client, changed)
    assert conflicts(changed, tmp_path) == keys
    assert CONTRADICTS in page and f"<code>{keys[0]}: " in page
    assert 'class="badge success"' not in page and "bob wins" not in page


def test_a_record_cut_short_with_its_result_removed_says_that_it_stops(client, text):
    kept = [
        line for line in text.splitlines()[:-1] if not line.startswith(("result", "win", "place-", "left"))
    ]
    page = opened(client, "\n".join(kept))
    assert (STOPS in page, CONTRADICTS in page, 'class="badge success"' in page) == (True, False, False)


def test_a_moderators_result_is_shown_as_a_claim_beside_that_of_the_moves(client, text):
    claimed = text.replace("(lone)", "(declared)").replace("winners: W", "winners: P")
    page = opened(client, claimed.replace("place-W: 1", "place-W: 2").replace("place-P: 2", "place-P: 1"))
    assert "By its moves alone: alice wins!\n" in page
    assert 'class="badge success"' not in page
    assert "no move can confirm it: bob wins! A moderator declared the result." in page


@pytest.mark.parametrize(
    "header",
    [
        "result: Grandma won (again)",
        "result: cancelled (rain)",
        "result: voided",
        "place-W: ²",
        "left-P: bored",
    ],
)
def test_odd_words_about_the_result_do_no_harm(client, db, header):
    assert STOPS in opened(client, f"game: otrixx\nplayers: 2\n{header}\n\nfirst P\n")


@pytest.mark.parametrize("claim", ["cancelled (rules)", "cancelled (declared)", "finished (stopped)"])
def test_a_status_and_a_reason_that_never_go_together_are_called_out(tmp_path, claim):
    assert conflicts(f"game: otrixx\nplayers: 2\nresult: {claim}\n\nfirst P\n", tmp_path) == ["result"]
