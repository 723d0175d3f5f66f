"""The dice: fixed by the seed and the words, fair, and impossible to alter afterwards."""

import hmac
import random
import re
from collections import Counter
from pathlib import Path

import pytest

from games.records import proof
from games.records.parser import parse
from games.records.record import Proof, Record, RecordError
from games.records.replay import final_position
from games.records.writer import write
from games.rules import ditic, otrixx
from games.rules.interface import CHANCE

SEED = "0123456789abcdef" * 4
WORDS = ("apple", "pear-7")
DOC = (Path(__file__).parents[2] / "docs/developers/dice.md").read_text()


def proven_record(rules):
    choose = random.Random(1).choice
    state, events, draws = rules.start(2), [], 0
    while state.to_act and len(events) < 80:
        if state.to_act == CHANCE:
            events.append(proof.draw(SEED, WORDS, draws, state.chances()))
            draws += 1
        else:
            events.append(choose(state.legal()))
        state = state.apply(events[-1])
    return Record(
        rules, 2, tuple(events), proof=Proof(proof.seed_hash(SEED), SEED, WORDS, rules.seats(2)[1:])
    )


def fault(text):
    with pytest.raises(RecordError) as raised:
        final_position(parse(text, [otrixx.RULES]))
    return raised.value.code, raised.value.line


def test_the_documented_checker_and_example_agree_with_ours():
    documented = {}
    exec(re.search(r"```python\n(.*?)```", DOC, re.DOTALL)[1], documented)
    outcomes = ditic.RULES.start(2).apply("first R").apply("draw").chances()
    for number in range(200):
        assert documented["draw"](SEED, WORDS, number, outcomes) == proof.draw(SEED, WORDS, number, outcomes)
    assert proof.seed_hash(SEED) in DOC
    assert hmac.digest(SEED.encode(), b"tessera-dice-1:apple,pear-7:1:0", "sha256").hex() in DOC


@pytest.mark.parametrize(
    ("rules", "players", "events"),
    [
        (otrixx.RULES, 3, []),
        (otrixx.RULES, 2, ["first W", "place a1 WP"]),
        (otrixx.RULES, 3, ["first W", "place a1 WP"]),
        (otrixx.RULES, 4, ["first W", "place a1 WP"]),
        (ditic.RULES, 2, ["first R", "draw"]),
    ],
)
def test_each_outcome_comes_up_at_its_stated_rate(rules, players, events):
    state = rules.start(players)
    for event in events:
        state = state.apply(event)
    outcomes, draws = state.chances(), 18_000
    seen = Counter(proof.draw(SEED, WORDS, number, outcomes) for number in range(draws))
    total = sum(weight for _, weight in outcomes)
    for event, weight in outcomes:
        rate = weight / total
        assert abs(seen[event] - draws * rate) < 4 * (draws * rate * (1 - rate)) ** 0.5


def test_values_that_would_bias_a_draw_are_drawn_again():
    # With these weights a third of all values are too high. Keeping them would give "a" two times in three.
    outcomes = [("a", 2**254 * 4 // 3), ("b", 2**254 * 4 // 3 + 2)]
    seen = Counter(proof.draw(SEED, WORDS, number, outcomes) for number in range(2000))
    assert 900 < seen["a"] < 1100


def test_every_input_changes_the_dice():
    def rolls(seed, words):
        return tuple(proof.draw(seed, words, number, [("a", 1), ("b", 1)]) for number in range(40))

    inputs = [(SEED, ("ab", "c")), (SEED, ("a", "bc")), (SEED, ("c", "ab")), (SEED[::-1], ("ab", "c"))]
    assert len({rolls(*pair) for pair in inputs}) == 4


def test_words():
    assert proof.clean_word("  Lucky-7 ") == "lucky-7"
    assert proof.clean_word(word := proof.new_word()) == word != proof.new_word()
    for text in ("", "a b", "a,b", "a:b", "é", "a\nb", "a#", "x" * 65):
        with pytest.raises(ValueError, match="1 to 64"):
            proof.clean_word(text)


@pytest.mark.parametrize("rules", [otrixx.RULES, ditic.RULES])
def test_a_proof_survives_letter_case_and_encoding(rules):
    record = proven_record(rules)
    read = parse(write(record).upper().encode("utf-16"), [rules])
    assert read == record
    assert final_position(read) == final_position(record)


def test_a_changed_roll_is_caught_at_its_line():
    lines = write(proven_record(otrixx.RULES)).splitlines()
    index = max(index for index, line in enumerate(lines) if line.startswith("roll"))
    lines[index] = "roll W" if lines[index] == "roll joker" else "roll joker"
    assert fault("\n".join(lines)) == ("wrong_chance", index + 1)


@pytest.mark.parametrize(
    ("old", "new", "code"),
    [
        (SEED, SEED[::-1], "wrong_seed"),
        (proof.seed_hash(SEED), "0" * 64, "wrong_seed"),
        ("apple", "apples", "wrong_chance"),
        (f"dice-seed: {SEED}", "", "proof_incomplete"),
        ("dice-word-P: pear-7", "", "proof_incomplete"),
        ("dice-method: tessera-dice-1", "", "proof_incomplete"),
        ("tessera-dice-1", "tessera-dice-9", "proof_unreadable"),
        (SEED, SEED[1:], "proof_unreadable"),
        ("apple", "äpple", "proof_unreadable"),
        ("dice-server-words: P", "dice-server-words: G", "proof_unreadable"),
        ("dice-server-words: P", "dice-word-W: other", "repeated_header"),
    ],
)
def test_a_changed_proof_is_refused(old, new, code):
    assert fault(write(proven_record(otrixx.RULES)).replace(old, new))[0] == code
