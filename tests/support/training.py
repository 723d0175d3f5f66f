"""Runs the training commands that the docs print, cut to a few matches."""

import re
import subprocess
from io import StringIO
from pathlib import Path

import numpy as np
from django.core.management import call_command

from games.bots import brain_of
from games.bots.network import Network
from games.catalog import GAMES

ROOT = Path(__file__).resolve().parents[2]


def documented_commands(slug):
    """The arguments of each `manage.py train` of this game, as a shell reads them."""
    doc = (ROOT / "docs/developers/bots.md").read_text()
    (block,) = [each for each in re.findall(r"```\w*\n(.*?)```", doc, re.S) if "manage.py train" in each]
    script = 'manage.py() { echo "$@"; }\n' + block
    printed = subprocess.run(["bash", "-euc", script], capture_output=True, text=True, check=True).stdout
    return [line.split() for line in printed.splitlines() if line.startswith(f"train {slug} ")]


def run_documented_commands(slug, folder):
    """Returns the files that the docs' commands would have written in the repository."""
    committed = set()
    for command in documented_commands(slug):
        words = [str(folder / Path(word).name) if word.endswith(".npz") else word for word in command]
        shorter = ["--matches=2", "--warm-up=1"] if "--warm-up" in words else ["--matches=1"]
        call_command(*words, *shorter, stdout=StringIO())
        learned = Network.load(Path(words[words.index(slug) + 1 + ("--compiled" in words)])).weights
        assert all(np.isfinite(weights).all() for weights in learned.values())
        if "--start" in words:
            start = Network.load(Path(words[words.index("--start") + 1])).weights
            assert 0 < abs(learned["seat"] - start["seat"]).max() < 0.05
        committed |= {ROOT / word for word in command if word.startswith("games/")}
    return committed


def committed_weights(slug):
    goals = (None, *GAMES[slug].rules().goals)
    return {brain_of(GAMES[slug]).weights(players, goal) for players in (2, 3, 4) for goal in goals}
