"""Parsing records as people save or type them, and the errors for those that cannot be read."""

import random
from dataclasses import replace
from pathlib import Path

import pytest

from games.records import parser
from games.records.record import ERRORS, MAX_BYTES, MAX_EVENTS, MAX_HEADER_LINES, RecordError
from games.records.replay import final_position
from games.records.writer import write
from games.rules import ditic, otrixx

PLAYTHROUGHS = Path(__file__).parent.parent / "playthroughs"

CLEAN = """\
game: ditic
rules: 1
players: 2
name-R: Zoé

first R
draw
drawn RBKW/RKBW  # a comment, déjà vu
lay -1,0 KWRB
"""


def parse(data):
    return parser.parse(data, [otrixx.RULES, ditic.RULES])


def fault(data):
    with pytest.raises(RecordError) as raised:
        final_position(parse(data))
    assert sorted(raised.value.params) == sorted(ERRORS[raised.value.code])
    return raised.value.code, raised.value.line


def test_a_clean_record():
    record = parse(CLEAN)
    assert (record.rules, record.players, record.names) == (ditic.RULES, 2, {"R": "Zoé"})
    assert record.events == ("first R", "draw", "drawn RBKW/RKBW", "lay -1,0 KWRB")
    assert record.lines == (6, 7, 8, 9)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_any_encoding_and_line_end(encoding, end):
    record = parse(CLEAN.replace("\n", end).replace(" ", "\xa0").encode(encoding))
    assert (record, record.lines) == (parse(CLEAN), (6, 7, 8, 9))


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.upper(),
        CLEAN.lower(),
        CLEAN.title(),
        CLEAN.replace(" ", "\t"),
        CLEAN.replace(" ", "  \u202f"),
        CLEAN.replace(":", " :"),
        CLEAN.replace(": ", ":"),
        CLEAN.replace("\n", " \n\n  "),
        CLEAN.replace("\n\n", "\n"),
        CLEAN.replace("-1,0", "−1, 0"),
        CLEAN.replace("rules: 1\n", ""),
        CLEAN.rstrip(),
        CLEAN + "\x1a",
        "Sunday's match\n==============\n\n" + CLEAN,
        "Game: the final\nPlayers: Zoé and Léo\nplayed at home\n" + CLEAN,
        "First match of 2026, 14:30\n" + CLEAN,
        "players: 2\ngame: ditic\n" + CLEAN,
    ],
)
def test_typed_records_read_like_clean_ones(text):
    record, clean = parse(text), parse(CLEAN)
    assert (record.rules, record.players, record.events) == (clean.rules, clean.players, clean.events)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
@pytest.mark.parametrize(
    "name", ["Bob", "Zoé", "ÉLÉONORE", "ÉÈÊË", "Œdipe", "Jérôme d’Arcy", "Hélène Bérénice"]
)
def test_a_name_in_a_very_short_file_is_decoded(encoding, name):
    assert parse(f"game: ditic\nplayers: 2\nname-R: {name}".encode(encoding)).names == {"R": name}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32"])
@pytest.mark.parametrize("character", "\u200b\u200e\u200f\u2060\ufeff\xad")
def test_invisible_characters_are_ignored_in_any_encoding(encoding, character):
    assert parse((character + CLEAN.replace(" ", character + " ")).encode(encoding)) == parse(CLEAN)


def test_a_record_may_stop_anywhere():
    assert final_position(parse("game: otrixx\nplayers: 3")).to_act == "chance"


def test_unknown_keys_become_notes_and_do_not_affect_the_replay():
    record = parse(CLEAN.replace("rules: 1", "winners: B\nseed: 42\nnote: a\nnote: b"))
    assert record.notes == {"winners": "B", "seed": "42", "note": "a"}
    assert final_position(record).ending is None


@pytest.mark.parametrize(
    ("text", "code", "line"),
    [
        ("", "empty", 1),
        ("\n# nothing\n", "empty", 1),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR and more", "not_text", 3),
        (b"\x81\x8d\x8f", "not_a_record", 1),
        (CLEAN.encode("utf-16-le"), "not_text", 1),
        (CLEAN.encode("utf-16-be"), "not_text", 1),
        (b"", "empty", 1),
        ("first R\ndraw", "not_a_record", 1),
        ("name,score\n" + "a,1\n" * 200_000, "not_a_record", 1),
        ("a\n" * MAX_HEADER_LINES + CLEAN, "not_a_record", 1),
        (CLEAN.replace("game: ditic", ""), "missing_header", 6),
        (CLEAN.replace("players: 2", "players 2"), "missing_header", 3),
        (CLEAN.replace("ditic", "chess"), "unknown_game", 1),
        (CLEAN.replace("rules: 1", "rules: 3"), "unknown_rules", 2),
        (CLEAN.replace("players: 2", "players: 5"), "bad_players", 3),
        (CLEAN.replace("players: 2", "players: two"), "bad_players", 3),
        (CLEAN.replace("players: 2", "players: " + "9" * 5000), "bad_players", 3),
        (CLEAN.replace("name-R: Zoé", "players: 3"), "repeated_header", 4),
        (CLEAN + CLEAN, "late_header", 10),
        ("first R\n" + CLEAN, "early_event", 1),
        (CLEAN.replace("draw\n", "drew\n"), "refused_event", 7),
        (CLEAN.replace("drawn RBKW/RKBW", "drawn"), "refused_event", 8),
        (CLEAN.replace("-1,0", "-2,0"), "refused_event", 9),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_a_fault_has_its_cause_and_line(text, code, line):
    assert fault(text) == (code, line)


def test_the_size_and_event_limits():
    padded = CLEAN.encode() + b"#" * (MAX_BYTES - len(CLEAN.encode()))
    assert parse(padded) == parse(CLEAN)
    assert fault(padded + b"#") == fault(CLEAN + "#" + "é" * (MAX_BYTES // 2)) == ("too_large", None)
    longest = "game: ditic\nplayers: 2\n" + "pass\n" * MAX_EVENTS
    assert len(parse(longest).events) == MAX_EVENTS
    assert fault(longest + "pass") == ("too_many_events", MAX_EVENTS + 3)


@pytest.mark.parametrize("name", ["otrixx-4p-line-1", "ditic-3p-lone-1"])
def test_what_is_written_reads_back(name):
    record = parse((PLAYTHROUGHS / f"{name}.txt").read_bytes())
    assert parse(write(record)) == record


def test_a_name_cannot_add_to_the_header():
    record = replace(parse(CLEAN), names={"R": "Zoé #1\nplayers: 3\u2028first B"})
    assert parse(write(record)) == replace(record, names={"R": "Zoé #1 players: 3 first B"})


@pytest.mark.parametrize(
    "name",
    [
        "Bob #2",
        "C#",
        "สม\u200bชาย",
        "Bob \u200fבוב",
        "#",
        "Bob # 2",
        "a \\# b",
        "🩷 👩\u200d👧",
        "می\u200cخواهم",
    ],
)
def test_a_name_reads_back_as_it_was_typed(name):
    text = write(replace(parse(CLEAN), names={"R": name}))
    assert parse(text.encode()).names == {"R": name}


def test_a_lone_hash_starts_a_comment_after_a_name():
    assert parse(CLEAN.replace("Zoé", "Bob #2  # the host")).names == {"R": "Bob #2"}


@pytest.mark.parametrize("name", ["otrixx-4p-line-1", "ditic-3p-lone-1"])
def test_fuzzed_records_are_read_or_refused_with_a_line(name):
    generator = random.Random(name)
    lines = (PLAYTHROUGHS / f"{name}.txt").read_bytes().splitlines()[:40]
    original = b"\n".join(line.partition(b"#")[0] for line in lines)
    scraps = [b":", b"\n", b"\r", b"#", b"\0", b"\xff\xfe", b"\xed\xa0\x80", b"9" * 5000, b"dice-seed: 0\n"]
    codes = set()
    for _ in range(1500):
        data = bytearray(original)
        for _ in range(generator.randint(1, 3)):
            at = generator.randrange(generator.choice([50, len(data)]))
            junk = generator.choice([generator.randbytes(2), generator.choice(scraps + lines), b""])
            data[at : at + generator.randrange(8)] = junk
        try:
            record = parse(bytes(data))
            final_position(record)
        except RecordError as error:
            assert error.line >= 1
            assert sorted(error.params) == sorted(ERRORS[error.code])
            codes.add(error.code)
        else:
            assert parse(write(record).encode()).events == record.events
    assert len(codes) >= 8


@pytest.mark.parametrize("start", [b"", b" ", b"\xef\xbb\xbf"])
@pytest.mark.parametrize("comment", [b"tr\x8fs", b"f\x81r", b"caf\xe9", "”Á".encode() + b"\xe9"])
def test_a_comment_in_another_encoding_is_harmless(start, comment):
    data = start + b"# " + comment + b"\ngame: otrixx\nplayers: 2\n\nfirst W\n"
    assert parse(data).events == ("first W",)
