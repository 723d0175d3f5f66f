"""Every code that Otrixx reports, with its params. Cells are names such as `e5`; grids count 0 to 8."""

from typing import Final

from games.rules import common

ERRORS: Final[common.Codes] = {
    **common.ERRORS,
    "must_open": ("colour",),  # the opening is a placement of one's own colour
    "same_colour_twice": ("colour",),  # only `pass` is allowed
    "colour_not_rolled": ("colour", "faces"),  # `faces`: those of the dice still to use
    "action_not_rolled": ("verb", "faces"),  # `verb` is "move" or "flip"
    "not_in_pot": ("up", "down"),
    "cell_taken": ("cell",),
    "grid_closed": ("cell",),
    "no_token": ("cell",),
    "not_neighbour": ("origin", "cell"),
    "token_barred": ("cell",),  # the first action of this turn already used it
}

FACTS: Final[common.Codes] = {
    **common.FACTS,
    "rolled": ("seat", "faces"),
    "placed": ("seat", "cell", "up", "down"),
    "moved": ("seat", "origin", "cell", "up", "down"),
    "flipped": ("seat", "cell", "up", "down"),  # as the token lies afterwards
    "grid_won": ("seat", "colour", "grid", "line", "returned"),  # `seat` acted; `returned` counts tokens
    "passed_same_colour": ("seat", "colour"),
    "passed_pot_empty": ("seat", "colours"),
    "passed_board_full": ("seat",),
    "passed_nothing_to_move": ("seat",),
    "passed_nothing_to_flip": ("seat",),
    "passed_nothing_possible": ("seat",),  # several of those causes at once
}

ENDINGS: Final = (
    "line",  # three tiles in a line
    "three",  # any three tiles, with four players
    "goal",  # as many tiles as the house rules ask for
    "majority",  # so many tiles that nobody can catch up
    "all_won",  # the most tiles win: the ninth grid was won
    "full",  # the most tiles win: the board stayed full
    "limit",  # the most tiles win: the 1,000th turn ended
    "lone",  # everyone else left
)
