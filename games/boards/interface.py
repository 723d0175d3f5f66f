"""The interface of a game's board. Every `view` here is a position with its hidden parts removed.

A **spot** is something to tap: a cell, a tile or a crossing. A picture draws each as
`<use href="#piece" data-at="spot" x y>`, centred, on a scale of 100 to a cell or tile.
The page compares pictures by their top-level elements, so spots are not put in groups.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol, TypeVar

from games.rules.interface import Fact, Params, RulesError, State

S = TypeVar("S", bound=State)
"""One game's state type."""


class Picture(NamedTuple):
    view_box: str
    body: str


class Score(NamedTuple):
    """A seat's score, as a value and as HTML."""

    value: int | str
    drawing: str
    percent: int = 0
    """How near the seat is to winning, for a game whose template says so."""


class Piece(NamedTuple):
    """A drawing that pictures refer to by its id. A page holds each one once."""

    id: str
    body: str
    kind: str = ""
    """The key of its name in the game's wording, which `params` fills in. Empty for decoration."""
    params: Mapping[str, Any] = {}
    data: Mapping[str, str] = {}
    """Data attributes for the page's script. `size`: the width of the tap target. `family`: shared by
    the rotations of one tile. `light`: how to highlight an empty spot. A verb: the piece after that verb."""


class Board(Protocol[S]):
    @property
    def VERBS(self) -> Mapping[str, tuple[str, ...]]:
        """By verb, a prefix for each argument. Prefix plus argument is a spot, or `#` and a piece's id."""

    def pieces(self) -> Iterable[Piece]: ...

    def sample(self) -> S:
        """A typical position, to show what the game looks like."""

    def lessons(self) -> Mapping[str, Sequence[Picture]]:
        """The diagrams of the game's rules page, by name: one picture, or a before and an after."""

    def picture(self, view: S, recent: Sequence[Fact] = ()) -> Picture:
        """The position, with `recent` facts marked on it."""

    def thumbnail(self, view: S) -> Picture:
        """A small, simple picture that needs neither pieces nor a style sheet."""

    def layout(self, view: S) -> str:
        """The pieces in play. It is the same text in whatever order they came."""

    def highlight(self, view: S, action: str) -> str:
        """SVG that shows a legal action, to be drawn over the picture."""

    def panel(self, view: S) -> dict[str, Any]:
        """What the game's template shows beside the picture."""

    def score(self, view: S, seat: str) -> Score: ...

    def effects(self, view: S, legal: Sequence[str]) -> dict[str, tuple[str, str]]:
        """For each move onto another piece, by its arguments: "merge" or "capture", and the new piece."""

    def preview(self, view: S, action: str) -> tuple[Sequence[Fact], str] | None:
        """What a legal action would create, as facts and as SVG. None if the action has no preview."""

    def why_not_tappable(self, view: S, spot: str, selected: str) -> RulesError | None:
        """Why the player to act cannot tap `spot`. `selected` is the spot tapped before, or ""."""


class Aids(NamedTuple):
    """What a board may add to `Board`, to be easier to follow. A board plays without any of it."""

    centre: Callable[[str], tuple[int, int] | None] = lambda spot: None
    """Where a spot is drawn."""
    spots: Callable[[Params], Sequence[str]] = lambda params: ()
    """The spots that a fact is about. A move's origin comes first."""
    dice: Callable[[Params], Sequence[str]] = lambda params: ()
    """The pieces that show a `rolled` fact."""
    suggest: Callable[[Any, str, Sequence[str]], str] | None = None
    """Given a view, a first argument and the pieces that may follow it, the one to show first."""
    arrange: Callable[[Any, Sequence[str]], Sequence[str]] = lambda view, actions: actions
    """Given a view and its actions, the order to offer them in. The first piece is the default."""
    reveals: Callable[[str, bool], bool] = lambda code, by_person: False
    """Whether a choice with this fact shows the people at the table something hidden, which they keep."""
    shows_names: bool = True
    """Whether the picture shows the names of its spots, so that a sentence can use them."""


def spots_of(board: Board[Any], action: str) -> dict[str, str]:
    """The spots that an action names, each with the word for it."""
    verb, *words = action.split()
    pairs = zip(board.VERBS.get(verb, ()), words, strict=False)
    return {prefix + word: word for prefix, word in pairs if not prefix.startswith("#")}


def offers(legal: Iterable[str]) -> list[tuple[str, str, str]]:
    """Legal actions grouped as (verb, first arguments, second arguments). Every pairing is legal."""
    seconds: dict[tuple[str, str], list[str]] = {}
    for action in legal:
        verb, _, words = action.partition(" ")
        first, _, second = words.partition(" ")
        seconds.setdefault((verb, first), []).append(second)
    firsts: dict[tuple[str, str], list[str]] = {}
    for (verb, first), options in seconds.items():
        firsts.setdefault((verb, " ".join(options)), []).append(first)
    return [(verb, " ".join(spots), options) for (verb, options), spots in firsts.items()]


def error_for(view: State, action: str) -> RulesError | None:
    try:
        view.apply(action)
    except RulesError as error:
        return error
    return None
