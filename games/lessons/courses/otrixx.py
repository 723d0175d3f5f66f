"""Otrixx's lessons. The player is white."""

from django.utils.translation import gettext_lazy as _

from games.lessons.steps import Step
from games.rules.otrixx import RULES, OtrixxState
from games.rules.otrixx.board import CELLS, GRID_OF
from games.rules.otrixx.material import PAIR_OF


def _position(tokens: str, roll: str, tiles: str = ".........", players: int = 2) -> OtrixxState:
    """`tokens` are written as `e5:WP`. `tiles` has a colour or a dot for each grid."""
    start = RULES.start(players)
    cells, pot = list(start.cells), list(start.pot)
    for cell, token in (word.split(":") for word in tokens.split()):
        cells[CELLS[cell]] = token
        pot[PAIR_OF[token]] -= 1
    won = tuple(grid for grid, colour in enumerate(tiles) if colour != ".")
    return start._replace(
        cells=tuple(cells),
        pot=tuple(pot),
        vacant=bytes(not token and GRID_OF[cell] not in won for cell, token in enumerate(cells)),
        tiles=tuple(colour.strip(".") for colour in tiles),
        won=won,
        seat="W",
        turns=4 * players,
    ).apply(f"roll {roll}")


def _has_grid(state: OtrixxState) -> bool:
    return "W" in state.tiles


def _purple_cannot_place_a_line(state: OtrixxState) -> bool:
    rolled = state.apply("roll P")
    return all("P" not in rolled.apply(action).tiles for action in rolled.legal())


STEPS = [
    Step(
        slug="place",
        title=_("Your first token"),
        task=_("This is noughts and crosses on nine grids, and you play white: put a token on any cell."),
        help=_("Choose any empty cell."),
        lesson=_("A token has two colours. Only the one on top counts; the rim shows the one beneath."),
        start=RULES.start(2).apply("first W"),
        events=["place *"],
    ),
    Step(
        slug="line",
        title=_("Winning a grid"),
        task=_(
            "Each turn starts with a roll, and this die says white: make a line of three whites in one grid."
        ),
        help=_("All three must be in the same small grid. A diagonal counts: try the marked cell."),
        lesson=_("The grid is yours for good, and a big white tile covers it. Three tiles in a line win."),
        start=_position("d4:WP e5:WP f4:PW a8:PW b8:WP c8:WP h2:PW", "W"),
        events=["place *"],
        goal=_has_grid,
    ),
    Step(
        slug="opponent",
        title=_("Playing for your opponent"),
        task=_(
            "The die says purple, so you must place a purple token: put it in a grid that has no purple yet."
        ),
        help=_("That grid already has purple in it, so you would be helping them. Try the marked cell."),
        lesson=_("Take care: a purple line wins the grid for purple, even if you are the one who makes it."),
        start=_position("d4:PW e5:PW h2:PW b8:PW b2:WP g7:WP", "P"),
        events=["place *"],
        goal=lambda state: len({GRID_OF[at] for at, token in enumerate(state.cells) if token == "PW"}) == 4,
    ),
    Step(
        slug="move",
        title=_("Moving a token"),
        task=_("The die says move: slide a white token one cell, to complete your line."),
        help=_("Follow the arrow: choose the token, then the empty cell beside it."),
        lesson=_("You may move any token, of any colour, one cell in any direction, even into another grid."),
        start=_position("d5:WP e5:WP g4:WP e4:PW b2:PW c7:PW", "move"),
        events=["move *"],
        goal=_has_grid,
    ),
    Step(
        slug="flip",
        title=_("Flipping a token"),
        task=_("The die says flip: turn over the purple token that is in the way of your line."),
        help=_("The marked token is purple on top, but white beneath."),
        lesson=_("You may flip any token, so no line is safe until it is complete."),
        start=_position("e4:WP e5:PW e6:WP b3:PW h8:PW g2:WP", "flip"),
        events=["flip *"],
        goal=_has_grid,
    ),
    Step(
        slug="joker",
        title=_("The joker"),
        task=_("A joker lets you place, move or flip: spoil purple’s line before they complete it."),
        help=_("Purple still has two in a line. Block the third cell, or move or flip one of the two."),
        lesson=_("You must always play what the die says. If you cannot, your turn is passed for you."),
        start=_position("d6:PW e5:PW b2:WP h8:WP", "joker"),
        events=["*"],
        goal=_purple_cannot_place_a_line,
    ),
    Step(
        slug="two-dice",
        title=_("With four players"),
        task=_(
            "With four players, you roll two dice: use this flip and this white token to win the middle grid."
        ),
        help=_("Flip the green token, which is white beneath, and place a white one to end the line."),
        lesson=_(
            "Two colours give one token, or none if they match. With four players, any three tiles win."
        ),
        start=_position("d5:WP e5:GW b2:YP h3:PG c8:GY", "W flip", players=4),
        events=["*", "*"],
        goal=_has_grid,
    ),
    Step(
        slug="win",
        title=_("Winning the match"),
        task=_("Three of your tiles in a line win the match: take the grid that completes yours."),
        help=_("Your two tiles point to the bottom right grid. Try the marked cell."),
        lesson=_("You also win when you have so many tiles that nobody can catch up. You are ready to play!"),
        start=_position("g9:WP h8:WP g7:PW a4:WP b4:WP e8:PW h5:PW", "W", tiles="W.P.W.P.."),
        events=["place *"],
        goal=lambda state: bool(state.ending),
    ),
]
