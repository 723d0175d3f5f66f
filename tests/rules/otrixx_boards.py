"""Otrixx positions drawn as text."""

from games.rules.otrixx import RULES
from games.rules.otrixx.board import CELL_NAMES, GRID_OF


def position(picture="", *, players=2, turn="W", roll="", tiles="", **fields):
    """`picture` starts at a1: a token such as WP or `..` for each cell. Rows may stop early.

    `tiles` lists the won grids in the order they were won: "0W 4P".
    """
    rows = [line.replace("|", " ").split() for line in picture.strip().splitlines() if "--" not in line]
    tokens = [
        f"{CELL_NAMES[9 * row + column]}{token}"
        for row, cells in enumerate(rows)
        for column, token in enumerate(cells)
        if token != ".."
    ]
    dice = "01"[: len(roll.split())]
    changes = {"tokens": " ".join(tokens), "won": tiles, "seat": turn, "roll": roll, "dice": dice, "turns": 9}
    return RULES.load(RULES.start(players).dump() | changes | fields)


def full_grid(open_grid, tiles, **fields):
    """A board whose only open grid is full, with no line."""
    tokens = ["WP", "PW", "WP", "WP", "PW", "PW", "PW", "WP", "WP"]
    names = [name for cell, name in enumerate(CELL_NAMES) if GRID_OF[cell] == open_grid]
    return position(tiles=tiles, tokens=" ".join(map(str.__add__, names, tokens)), **fields)
