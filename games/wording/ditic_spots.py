"""Names for DiTiC's dice, tiles and places that a child can find on a board without coordinates."""

from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_noop as _

from games.rules.ditic import DiticState
from games.rules.ditic.grid import START, XY

from .colours import colour_word

_DIRECTIONS = {
    (-1, -1): pgettext_lazy("move a die", "diagonally up and left"),
    (0, -1): pgettext_lazy("move a die", "up"),
    (1, -1): pgettext_lazy("move a die", "diagonally up and right"),
    (-1, 0): pgettext_lazy("move a die", "left"),
    (1, 0): pgettext_lazy("move a die", "right"),
    (-1, 1): pgettext_lazy("move a die", "diagonally down and left"),
    (0, 1): pgettext_lazy("move a die", "down"),
    (1, 1): pgettext_lazy("move a die", "diagonally down and right"),
}

_DICE = {
    ("", ""): _("the %(colour)s %(value)s"),
    ("first", ""): _("the top %(colour)s %(value)s"),
    ("last", ""): _("the bottom %(colour)s %(value)s"),
    ("", "first"): _("the left %(colour)s %(value)s"),
    ("", "last"): _("the right %(colour)s %(value)s"),
    ("middle", ""): _("the middle %(colour)s %(value)s"),
    ("", "middle"): _("the middle %(colour)s %(value)s"),
    ("first", "first"): _("the top left %(colour)s %(value)s"),
    ("first", "last"): _("the top right %(colour)s %(value)s"),
    ("last", "first"): _("the bottom left %(colour)s %(value)s"),
    ("last", "last"): _("the bottom right %(colour)s %(value)s"),
    ("middle", "first"): _("the middle left %(colour)s %(value)s"),
    ("middle", "last"): _("the middle right %(colour)s %(value)s"),
}
"""By where a die stands among the like ones: from top to bottom, then from left to right."""

_BESIDE = {
    (-1, 0): _("to the right of %(tile)s"),
    (1, 0): _("to the left of %(tile)s"),
    (0, -1): _("below %(tile)s"),
    (0, 1): _("above %(tile)s"),
}
"""By the step from an empty place to the tile."""


def direction(origin: XY, point: XY) -> str:
    """Empty for a refused move to the same point."""
    across, down = ((end > start) - (end < start) for start, end in zip(origin, point, strict=True))
    return str(_DIRECTIONS.get((across, down), ""))


def die_name(view: DiticState, point: XY) -> str:
    die = view.dice[point]
    words = {"colour": colour_word(die.colour), "value": die.value}
    alike = sorted((at for at, each in view.dice.items() if each == die), key=lambda at: at[::-1])
    texts = [_DICE.get(_standing(at, alike)) for at in alike]
    text = texts[alike.index(point)]
    if text and texts.count(text) == 1:
        return gettext(text) % words
    # Translators: the dice of one colour and value are counted like words on a page.
    text = gettext("the %(colour)s %(value)s (number %(rank)s, reading from the top left)")
    return text % {**words, "rank": alike.index(point) + 1}


def _standing(point: XY, alike: list[XY]) -> tuple[str, str]:
    heights = [y for _, y in alike]
    height = _rank(point[1], heights)
    return height, _rank(point[0], [x for x, y in alike if _rank(y, heights) == height])


def _rank(value: int, values: list[int]) -> str:
    if min(values) == max(values):
        return ""
    return "first" if value == min(values) else "last" if value == max(values) else "middle"


def tile_name(view: DiticState, place: XY) -> str:
    """Tiles are counted from the left, and rows from the top."""
    if place == START:
        return gettext("the start tile")
    in_row = sorted(at for at in view.track if at[1] == place[1])
    if len(in_row) == 1:
        text = gettext("the only tile of %(row)s")
    elif place == in_row[0]:
        text = gettext("the first tile of %(row)s")
    elif place == in_row[-1]:
        text = gettext("the last tile of %(row)s")
    else:
        text = gettext("tile %(rank)s of %(row)s")
    return text % {"rank": in_row.index(place) + 1, "row": _row_name(view, place[1])}


def place_name(view: DiticState, place: XY) -> str:
    """An empty place beside the track."""
    in_row = [x for x, y in view.track if y == place[1]]
    if in_row and place[0] in (min(in_row) - 1, max(in_row) + 1):
        is_left = place[0] < min(in_row)
        text = gettext("at the left end of %(row)s") if is_left else gettext("at the right end of %(row)s")
        return text % {"row": _row_name(view, place[1])}
    beside = {(place[0] + across, place[1] + down): text for (across, down), text in _BESIDE.items()}
    tile = START if START in beside else next(at for at in beside if at in view.track)
    return gettext(beside[tile]) % {"tile": tile_name(view, tile)}


def _row_name(view: DiticState, y: int) -> str:
    rows = [row for _, row in view.track]
    if y == min(rows):
        return gettext("the top row")
    if y == max(rows):
        return gettext("the bottom row")
    return gettext("row %(rank)s") % {"rank": y - min(rows) + 1}
