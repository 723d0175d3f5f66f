"""`manage.py replay`."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from django.core.management import call_command

from games.records.record import ERRORS, RecordError
from games.wording import records as record_wording

ROOT = Path(__file__).parents[2]
OPENING = "game: otrixx\nplayers: 2\n\nfirst P\nplace e5 PW\nroll flip\n"


@pytest.fixture
def replay(tmp_path, capsys, monkeypatch):
    """Replays each text as a file named by its number. Returns the JSON lines, the errors and the status."""

    def run(*texts, options=()):
        monkeypatch.chdir(tmp_path)
        for number, text in enumerate(texts):
            if text is not None:
                Path(f"{number}.txt").write_text(text)
        status = 0
        try:
            call_command("replay", *(f"{number}.txt" for number in range(len(texts))), *options)
        except SystemExit as stop:
            status = stop.code
        output = capsys.readouterr()
        return [json.loads(line) for line in output.out.splitlines()], output.err.splitlines(), status

    return run


def test_a_line_of_json_for_each_record(replay):
    common = {"game": "otrixx", "players": 2}
    assert replay(OPENING, OPENING + "leave W") == (
        [
            {**common, "events": 3, "to_act": "W", "legal": ["flip e5"], "winners": None},
            {**common, "events": 4, "to_act": None, "legal": [], "winners": ["P"]},
        ],
        [],
        0,
    )


def test_the_trace_lists_what_was_legal_before_each_event(replay):
    (summary,), _, _ = replay(OPENING, options=["--trace"])
    assert summary["trace"][0] == ["first P", "first W"]
    assert [len(legal) for legal in summary["trace"]] == [2, 81, 5]


@pytest.mark.parametrize("level", ["medium", "3"])
def test_a_suggestion_is_made_only_for_a_player(replay, level):
    summaries, _, _ = replay(OPENING, OPENING + "flip e5", OPENING + "leave W", options=["--suggest", level])
    assert [summary["suggestion"] for summary in summaries] == ["flip e5", None, None]


def test_faults_name_file_line_and_reason_and_the_rest_is_still_checked(replay):
    summaries, errors, status = replay(OPENING + "flip e6", None, OPENING + "dance", OPENING)
    assert (len(summaries), status) == (1, 1)
    assert errors[0].startswith("0.txt:7: “flip e6” cannot be played. There is no token")
    assert errors[1] == "1.txt: cannot be read: No such file or directory."
    assert errors[2].startswith("2.txt:7: ")


def test_every_fault_has_a_sentence():
    assert record_wording.SENTENCES.keys() == ERRORS.keys()
    for code in ERRORS.keys() - {"refused_event", "bad_house_rules"}:
        params = {name: f"<{name}>" for name in ERRORS[code]}
        sentence = record_wording.explain(RecordError(code, 1, **params))
        assert all(value in sentence for value in params.values())


def test_it_needs_no_database_and_makes_no_data_folder(tmp_path):
    done = subprocess.run(
        [sys.executable, ROOT / "manage.py", "replay", "-", "--suggest", "strong"],
        input=OPENING.encode("utf-16"),
        capture_output=True,
        cwd=tmp_path,
        env={
            **os.environ,
            "DJANGO_SETTINGS_MODULE": "config.settings",
            "TESSERA_DATA_DIR": str(tmp_path / "data"),
        },
    )
    assert json.loads(done.stdout)["suggestion"] == "flip e5"
    assert list(tmp_path.iterdir()) == []
