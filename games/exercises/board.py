"""A board that checks the player's actions against a list of accepted lines. It stores nothing.

Each start of a line is a position, whose `seq` is its place among them, so the page says where it is.
"""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cached_property
from typing import Any, ClassVar

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import URLPattern, path
from django.utils.safestring import mark_safe
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from config.http.parsing import row_id
from config.refusals import Invalid, Refusal
from games import catalog, wording
from games.fragments import taps
from games.fragments.log import Entry
from games.fragments.position import Position, render_position, reply
from games.rules.interface import CHANCE, RulesError, State

Line = tuple[str, ...]


class Exercise(ABC):
    page_template: ClassVar[str]
    """Extends exercises/page.html."""
    board_template: ClassVar[str]
    """Extends exercises/board.html."""

    def __init__(
        self, request: HttpRequest, game: catalog.Game, start: State, lines: Iterable[Sequence[str]], url: str
    ) -> None:
        """The seat to act in `start` solves it. Each line gives the chance events on its way, if any."""
        self.request, self.game, self.start, self.url = request, game, start, url
        self.lines = [tuple(line) for line in lines]

    @abstractmethod
    def context(self, played: Line, *, missed: bool) -> dict[str, Any]:
        """For the board. `highlight`, `marked`, `dashed`, `headline` and `why`: see `render_position`."""

    def solve(self, played: Line) -> None:  # noqa: B027
        """Called when a whole line has been played. May raise `Refusal`."""

    def miss(self) -> str:
        """Called after a legal action that is not accepted. Returns what to tell the player."""
        return ""

    def verbs(self, played: Line) -> Collection[str]:
        """The kinds of action to offer: those on the board, and a button only if it is an answer.

        A button is a whole move in one press, and looks like the thing to press.
        """
        on_the_board = {verb for verb, words in self.game.board.VERBS.items() if words}
        return on_the_board | {action.split()[0] for action in self.next_actions(played)}

    def next_actions(self, played: Line) -> list[str]:
        return [line[len(played)] for line in self.lines if line != played and line[: len(played)] == played]

    def line_at(self, seq: str) -> Line:
        index = row_id(seq)
        if index is None or index >= len(self._starts):
            raise Http404
        return self._starts[index]

    def page(self, played: Line = ()) -> HttpResponse:
        return self._page(played, self._board(played))

    def why(self) -> HttpResponse:
        return taps.why(self.request, self.position_after(self.line_at(self.request.GET.get("seq", ""))))

    def preview(self) -> HttpResponse:
        return taps.preview(self.request, self.position_after(self.line_at(self.request.GET.get("seq", ""))))

    def act(self) -> HttpResponse:
        if self.request.method != "POST":  # Its address stays in a browser without JavaScript.
            return redirect(self.url)
        played, message, missed, status = self.line_at(self.request.POST.get("seq", "")), "", False, 200
        try:
            further = self._with_action(played, self.request.POST.get("action", ""))
            if further is None:
                message, missed = self.miss(), True
            elif further in self.lines:
                self.solve(further)
            played = further or played
        except Refusal as refusal:
            message, status = str(refusal), refusal.status
        board = self._board(played, missed=missed)
        if self.request.headers.get("HX-Request"):
            return reply(board, message, status)
        return self._page(played, board, message, status)

    @cached_property
    def _starts(self) -> list[Line]:
        starts = {line[:length] for line in self.lines for length in range(len(line) + 1)}
        return sorted(starts)

    def _with_action(self, played: Line, text: str) -> Line | None:
        """None if the action is legal, but on no line."""
        position = self.position_after(played)
        if not position.is_viewers_turn:
            raise Http404
        try:
            action = self.game.rules().normalise(text)
            state = position.state.apply(action)
        except RulesError as error:
            raise Invalid(error.code, wording.explain(self.game.slug, error)) from None
        played += (action,)
        if played not in self._starts:
            return None
        while state.to_act == CHANCE and played not in self.lines:
            played += (self.next_actions(played)[0],)
            state = state.apply(played[-1])
        return played

    def position_after(self, played: Line) -> Position:
        state = self.start
        for event in played:
            state = state.apply(event)
        seq, solved = self._starts.index(played), played in self.lines
        return Position(self.game, state, self.start.to_act, seq, solved, self.verbs(played))

    def _board(self, played: Line, *, missed: bool = False) -> str:
        state, entries = self.start, []
        for number, event in enumerate(played):
            before, state = state, state.apply(event)
            entries.append(Entry(number, "", True, before.facts(event, state)))
        context = {
            "frame": self.board_template,
            "revision": str(2 * len(played) + missed),
            "url": self.url,
            "colour": self.start.to_act,
            "over": played in self.lines,
            **self.context(played, missed=missed),
        }
        advice = {name: context.pop(name) for name in ("highlight", "marked", "dashed") if name in context}
        return render_position(self.position_after(played), recent=entries, extra=context, **advice)

    def _page(self, played: Line, board: str, message: str = "", status: int = 200) -> HttpResponse:
        context = {
            "exercise": self,
            "position": self.position_after(played),
            "board": mark_safe(board),
            "refusal": message,
        }
        return render(self.request, self.page_template, context, status=status)


def routes(route: str, exercise: Callable[..., Exercise], name: str) -> list[URLPattern]:
    """The page and its three helpers. `exercise` gets the request and the route's arguments."""

    def view(part: str) -> Callable[..., HttpResponse]:
        @never_cache
        def respond(request: HttpRequest, **arguments: Any) -> HttpResponse:
            return getattr(exercise(request, **arguments), part)()

        return respond if part == "act" else require_safe(respond)

    parts = [path(f"{route}{part}/", view(part), name=f"{name}_{part}") for part in ("act", "why", "preview")]
    return [path(route, view("page"), name=name), *parts]
