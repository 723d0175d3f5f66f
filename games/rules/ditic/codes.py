"""Every code that DiTiC reports, with its params. Places and points are written as in `1,-2`.

No param ever holds a hidden face.
"""

from typing import Final

from games.rules import common

ERRORS: Final[common.Codes] = {
    **common.ERRORS,
    "hidden": (),  # a view lacks what this event needs; a whole position never raises it
    "must_lay": (),
    "nothing_to_lay": (),
    "free_move_over": (),  # `free` comes only once, at the start of a turn
    "needs_action_die": ("verb",),  # "turn", "flip" or "lift" without a roll
    "not_offered": ("verb", "face"),  # the action die shows `face`
    "same_kind": ("kind",),  # the second action of `double` must also move a "tile" or a "die"
    "bag_empty": (),
    "wrong_face": ("face",),  # the tile in hand cannot show it
    "place_taken": ("place",),
    "not_touching": ("place",),
    "must_lay_elsewhere": ("place",),
    "must_lay_in_place": ("place",),
    "no_tile": ("place",),
    "tile_is_start": ("place",),
    "tile_has_die": ("place",),
    "tile_shut_in": ("place",),
    "tile_splits_track": ("place",),
    "tile_already_moved": ("place",),
    "not_a_rotation": ("place", "face"),
    "same_rotation": ("place",),
    "no_die": ("point",),
    "not_your_die": ("point", "colour"),
    "die_already_moved": ("point",),
    "free_needs_one": ("value",),
    "out_of_reach": ("value", "origin", "point"),
    "nothing_to_jump": ("origin", "point"),
    "not_a_crossing": ("point",),
    "opponent_needs_empty": ("point",),
    "cannot_merge": ("value", "other"),
    "cannot_capture": ("value", "other"),
    "protected": ("point", "colour", "value", "protector", "protector_value"),
}

FACTS: Final[common.Codes] = {
    **common.FACTS,
    "drew": ("seat",),  # for `draw`; chance's `drawn` has no facts
    "laid": ("seat", "place", "face"),  # a drawn tile
    "lifted": ("seat", "place"),
    "tile_moved": ("seat", "origin", "place", "face"),  # a lifted tile is laid
    "turned_over": ("seat", "place"),  # for `flip`
    "tile_flipped": ("seat", "place", "face"),  # a flipped tile is laid
    "tile_turned": ("seat", "place", "face"),
    "tile_put_back": ("place",),  # a lifted or flipped tile, after `leave`
    "tile_back_in_bag": (),
    "die_created": ("colour", "value", "point"),
    "rolled": ("seat", "face"),
    # `free` is true for the free move of a 1. `colour` and `value` are those of the die that moved.
    "stepped": ("seat", "colour", "value", "origin", "point", "free"),
    "jumped": ("seat", "colour", "value", "origin", "point"),
    "merged": ("seat", "value", "other", "result", "origin", "point", "free"),
    "captured": ("seat", "value", "other_colour", "other", "origin", "point"),
    "declined": ("seat", "face"),  # a `pass` by choice
    "passed_bag_empty": ("seat",),  # the action die offered a draw
    "passed_no_free_tile": ("seat",),  # it offered a turn or a flip
    "passed_nothing_to_move": ("seat",),  # it offered a move
    "passed_stuck": ("seat",),  # no die can move and the bag is empty
}

ENDINGS: Final = (
    "six",
    "five",  # the goal of the house rules
    "hopeless",  # the highest dice win: the bag is empty and nobody can reach the goal
    "quiet",  # the highest dice win: too many turns without a new tile, a merge or a capture
    "lone",  # everyone else left
)
