"""What each game's board offers. Every `view` here is a position with its hidden parts removed.

A **spot** is something to tap: a cell, a tile or a crossing. A picture draws each as
`<use href="#piece" data-at="spot" x y>`, centred, on a scale of 100 to a cell or tile.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from games.rules.interface import Fact, RulesError, State


class Picture(NamedTuple):
    view_box: str
    body: str


class Score(NamedTuple):
    """How a seat is doing."""

    value: int | str
    drawing: str


class Piece(NamedTuple):
    """A drawing that pictures refer to by its id. A page holds each one once."""

    id: str
    body: str
    kind: str = ""
    """With `params`, what to call it. Decoration has none."""
    params: Mapping[str, Any] = {}
    data: Mapping[str, str] = {}
    """For the page's script: `size` to tap, `family` of rotations, how to `light` an empty spot, and the
    piece that a verb turns it into."""


class Board(Protocol):
    @property
    def VERBS(self) -> Mapping[str, tuple[str, ...]]:
        """For each word after a verb, the prefix that makes it a spot or, after `#`, a piece's id."""

    def pieces(self) -> Iterable[Piece]: ...

    def sample(self) -> State:
        """A typical position, to show what the game looks like."""

    def lessons(self) -> Mapping[str, Sequence[Picture]]:
        """The diagrams of the game's rules page, by name: one picture, or a before and an after."""

    def picture(self, view: Any, recent: Sequence[Fact] = ()) -> Picture:
        """The position, with `recent` facts marked on it."""

    def thumbnail(self, view: Any) -> Picture:
        """A light picture that needs neither pieces nor a style sheet."""

    def highlight(self, view: Any, action: str) -> str:
        """A legal action, to be drawn over the picture."""

    def panel(self, view: Any) -> dict[str, Any]:
        """What the game's template shows beside the picture."""

    def score(self, view: Any, seat: str) -> Score: ...

    def effects(self, view: Any, legal: Sequence[str]) -> dict[str, tuple[str, str]]:
        """For moves onto another piece, by their words: the kind of meeting, and the piece that it leaves."""

    def preview(self, view: Any, action: str) -> tuple[Sequence[Fact], str] | None:
        """What a legal action would create, as facts and drawn. None where there is nothing to foresee."""

    def objection(self, view: Any, spot: str, selected: str) -> RulesError | None:
        """Why the player to act cannot tap `spot`, having `selected` another or none."""


def offers(legal: Iterable[str]) -> list[tuple[str, str, str]]:
    """Legal actions in little space: a verb, then first and second words of which any pair is legal."""
    seconds: dict[tuple[str, str], list[str]] = {}
    for action in legal:
        verb, _, words = action.partition(" ")
        first, _, second = words.partition(" ")
        seconds.setdefault((verb, first), []).append(second)
    firsts: dict[tuple[str, str], list[str]] = {}
    for (verb, first), options in seconds.items():
        firsts.setdefault((verb, " ".join(options)), []).append(first)
    return [(verb, " ".join(spots), options) for (verb, options), spots in firsts.items()]


def refusal(view: State, action: str) -> RulesError | None:
    try:
        view.apply(action)
    except RulesError as error:
        return error
    return None
