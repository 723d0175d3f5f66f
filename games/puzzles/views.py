"""A puzzle, on a board."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import catalog, wording
from games.bots.explaining import spots_for
from games.exercises import progress, streaks
from games.exercises.board import Exercise, Line
from games.fragments import places

from . import collection, daily, ids, positions


class PuzzleBoard(Exercise):
    page_template = "puzzles/page.html"
    board_template = "puzzles/board.html"

    def __init__(self, request: HttpRequest, game: str, number: int) -> None:
        puzzle = collection.get(game, number) if game in catalog.GAMES else None
        if puzzle is None:
            raise Http404
        self.number, self.puzzle_id, self.puzzle = number, ids.of(game, number), puzzle
        url = reverse("puzzle", args=[game, number])
        self.link = settings.BASE_URL + url
        super().__init__(request, catalog.GAMES[game], positions.position(game, number), puzzle.lines, url)

    def page(self, played: Line = ()) -> HttpResponse:
        """`?answer=` names a position, whose next action is shown."""
        return super().page(self.line_at(self.request.GET["answer"]) if self._shows_answer else ())

    @cached_property
    def _shows_answer(self) -> bool:
        """Only after a first try, or anyone could copy the answer into their streak."""
        if "answer" not in self.request.GET:
            return False
        return not streaks.is_new(progress.by_game(self.request)[self.game.slug], self.puzzle_id)

    def context(self, played: Line, *, missed: bool) -> dict[str, Any]:
        slug = self.game.slug
        saved = progress.by_game(self.request)[slug]
        solved = ids.numbers(slug, saved.solved)
        context = {
            "number": self.number,
            "puzzle": self.puzzle,
            "goal": self.puzzle.kind == "goal" and wording.goal(slug, *self.puzzle.reason),
            "is_daily": self.number == daily.number(slug),
            "progress": saved,
            "solved": len(solved),
            "total": collection.count(slug),
            "missed": missed or self.puzzle_id in saved.missed,
            "next": self._next_unsolved(solved),
        }
        reason = wording.reason(slug, *self.puzzle.reason)
        if played in self.lines:
            context |= {"headline": _("Solved!"), "why": reason, "marked": self._spots(played)}
        elif self._shows_answer:
            line = next(line for line in self.lines if line[: len(played)] == played)
            context["highlight"] = action = line[len(played)]
            answer = places.action_html(self.game, self.position_after(played).view, action)
            context |= {"answer": answer, "reason": reason, "marked": self._spots(line)}
        return context

    def _spots(self, line: Line) -> Sequence[str]:
        return spots_for(self.game.statements, self.start.view(self.start.to_act), line, self.puzzle.reason)

    def solve(self, played: Line) -> None:
        with progress.changing(self.request, self.game.slug) as saved:
            streaks.record_solution(saved, self.puzzle_id)

    def miss(self) -> str:
        with progress.changing(self.request, self.game.slug) as saved:
            streaks.record_miss(saved, self.puzzle_id)
        if self.puzzle.kind == "win":
            return _("That does not win for certain. Try another move.")
        if self.puzzle.kind == "goal":
            return _("That does not reach the goal for certain. Try another move.")
        return _("There is a much better move. Try another.")

    def _next_unsolved(self, solved: list[int]) -> int | None:
        """The easiest one after the daily puzzle, and otherwise the next one up."""
        after = 0 if self.number == daily.number(self.game.slug) else self.number
        unsolved = set(range(1, collection.count(self.game.slug) + 1)) - {*solved, self.number}
        return min(unsolved, key=lambda number: (number < after, number), default=None)


@require_safe
@never_cache
def todays(request: HttpRequest, game: str) -> HttpResponse:
    return PuzzleBoard(request, game, daily.number(game) if game in catalog.GAMES else 0).page()
