import pytest

from games import catalog
from games.records import result
from games.records.parser import parse
from games.records.record import Record, RecordError
from games.records.replay import final_position
from games.records.writer import write
from games.rules.interface import RULEBOOK
from games.wording.records import explain
from tests.rules.helpers import random_match
from tests.support.house_rules import all_rules


def read(header, events=""):
    return parse(f"game: otrixx\nplayers: 2\n{header}\n\n{events}", catalog.RULESETS)


@pytest.mark.parametrize("players", [2, 4])
@pytest.mark.parametrize("slug", catalog.GAMES)
def test_a_record_replays_under_the_rules_that_it_was_written_with(slug, players):
    for rules in all_rules(slug, players):
        steps = list(random_match(rules, players, 0))
        record = Record(rules, players, tuple(event for _, event, _ in steps))
        assert parse(write(record), catalog.RULESETS) == record
        assert final_position(record) == steps[-1][2]


def test_the_header_names_the_version_the_goal_and_the_faces():
    headers = [write(Record(rules, 4, ())).strip().splitlines()[1:] for rules in all_rules("otrixx", 4)]
    faces = "faces: W W P G Y move / move move flip flip joker joker"
    assert headers[0] == ["rules: 1", "players: 4"]
    assert headers[2] == ["rules: 2", "players: 4", "goal: 2"]
    assert headers[5] == ["rules: 2", "players: 4", "goal: 2", faces]


def test_they_are_read_in_any_letter_case_spacing_and_order():
    record = read("FACES :  w p\tMove FLIP joker  Joker # ours\nGoal:2\nrules: 2")
    assert record.rules.house == (2, (("W", "P", "move", "flip", "joker", "joker"),))
    assert record.notes == {}


@pytest.mark.parametrize(
    ("header", "line", "words"),
    [
        ("rules: 2", 3, "needs a “goal:” or a “faces:” line"),
        ("rules: 2\ngoal: 5", 4, "the goal of a short match is 1 or 2"),
        ("rules: 2\ngoal: two", 4, "the goal of a short match is 1 or 2"),
        ("rules: 2\ngoal: 1\ngoal: 2", 5, "already given “goal” another value"),
        ("rules: 2\ngoal: 1\nfaces: W P G move flip joker", 5, "“G” is not a face"),
        ("rules: 2\nfaces: move move move flip flip flip", 4, "No token could ever be placed"),
        ("rules: 2\ngoal: 1\nface: W P move flip joker joker", 5, "must have a “faces:” line"),
        (
            "rules: 2\ngoal: 1\n\x1b[31mfaces: W P move flip joker joker\x1b[0m",
            5,
            "must have a “faces:” line",
        ),
        ("rules: 3\ngoal: 1", 3, "Its versions are: 1, 2"),
    ],
)
def test_bad_house_rules_are_refused_with_their_line(header, line, words):
    with pytest.raises(RecordError) as raised:
        read(header)
    assert raised.value.line == line and words in explain(raised.value)


@pytest.mark.parametrize(("note", "conflicts"), [("goal: beat Papa", []), ("goal: 1", ["goal"])])
def test_without_version_two_a_goal_is_a_note_as_in_older_releases(note, conflicts):
    record = read(note, "first W")
    assert record.rules.house == RULEBOOK
    assert result.conflicts(record, final_position(record)) == conflicts


def test_winners_and_names_are_not_taken_for_dice():
    text = "game: otrixx\nrules: 2\nplayers: 4\ngoal: 1\nname-W: W P G Y move flip\nwinners: W P G Y"
    assert parse(text, catalog.RULESETS).rules.house == (1, ())
