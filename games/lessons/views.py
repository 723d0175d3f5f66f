"""A lesson's step, on a board."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games import catalog
from games.bots import NUMBERED_LEVELS
from games.exercises import progress
from games.exercises.board import Exercise, Line

from . import steps


class Lesson(Exercise):
    page_template = "lessons/page.html"
    board_template = "lessons/board.html"
    level = NUMBERED_LEVELS[0]
    """Of the computer, in the match that follows the last step."""

    def __init__(self, request: HttpRequest, game: str, number: int | None = None) -> None:
        """Without `number`, the first step that is not done, or else the first."""
        self.steps = steps.of_game(game) if game in catalog.GAMES else ()
        if not self.steps:
            raise Http404
        if number is None:
            done = progress.by_game(request)[game].steps
            number = next((n for n, step in enumerate(self.steps, 1) if step.slug not in done), 1)
        if not 1 <= number <= len(self.steps):
            raise Http404
        self.number, self.step = number, self.steps[number - 1]
        url = reverse("lesson", args=[game, number])
        super().__init__(request, catalog.GAMES[game], self.step.start, self.step.lines, url)

    def context(self, played: Line, *, missed: bool) -> dict[str, Any]:
        context = {
            "number": self.number,
            "step": self.step,
            "steps": self.steps,
            "done": progress.by_game(self.request)[self.game.slug].steps,
            "highlight": self.next_actions(played)[0] if missed else "",
        }
        return context | (
            {"headline": _("Well done!"), "why": self.step.lesson} if played in self.lines else {}
        )

    def verbs(self, played: Line) -> set[str]:
        """A button for anything else would look like the thing to press."""
        return {action.split()[0] for action in self.next_actions(played)}

    def solve(self, played: Line) -> None:
        with progress.changing(self.request, self.game.slug) as saved:
            saved.steps = sorted({*saved.steps, self.step.slug})

    def miss(self) -> str:
        return str(self.step.help)


@require_safe
@never_cache
def next_step(request: HttpRequest, game: str) -> HttpResponse:
    return Lesson(request, game).page()
