"""Trying a review's costly move again, and saying how the new choice compares."""

from typing import Any

from django.http import Http404, HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from config import rate_limits
from config.refusals import TooMany
from games.background.searches import SearchPool
from games.exercises.board import Exercise, Line
from games.fragments import places
from games.matches import being_played
from games.matches.visibility import visible_match
from games.rules.interface import RulesError
from games.thinking import tasks
from games.thinking.processes import NoAnswer

from .models import Review
from .summary import costly_moves, points

MAX_TRIES_PER_MINUTE = 60

# Its own pool, so that a try never waits for a whole review. Its size also limits waiting requests.
pool = SearchPool(size=1, niceness=10, timeout_seconds=30, idle_seconds=60)


class Retry(Exercise):
    page_template = "reviews/retry.html"
    board_template = "reviews/retry_board.html"

    def __init__(self, request: HttpRequest, match_id: int, at: int) -> None:
        self.match = match = visible_match(request, match_id)
        review = Review.objects.filter(match=match).first() if match.shows_secrets else None
        mistakes = costly_moves(review.result) if review and review.result else {}
        try:
            self.mistake = mistakes[at]
            start = match.replay(at)
        except (KeyError, RulesError):
            raise Http404 from None
        self.view = start.view(start.to_act)
        self.verdict: dict[str, str] = {}
        lines = [[action] for action in start.legal()]
        super().__init__(request, match.catalog_game, start, lines, reverse("retry", args=[match_id, at]))

    def context(self, played: Line, *, missed: bool) -> dict[str, Any]:
        return {
            "match_id": self.match.pk,
            "at": str(self.mistake["position"]),
            "played": places.action_html(self.game, self.view, self.mistake["played"]),
            "dashed": "" if played else self.mistake["played"],
            **self.verdict,
        }

    def solve(self, played: Line) -> None:
        new, old, best = played[0], self.mistake["played"], self.mistake["better"]
        chances = self._compare([new, old, best])
        gained, behind = points(chances[new] - chances[old]), points(chances[best] - chances[new])
        self.verdict = verdict(gained, behind, same=new == old)

    def _compare(self, actions: list[str]) -> dict[str, float]:
        key = f"retry:{self.request.user.pk or rate_limits.client_address(self.request)}"
        message = _("That is a lot of tries. Try again in a minute.")
        rate_limits.enforce(key, MAX_TRIES_PER_MINUTE, 60, "too_many_tries", message)
        being_played.refuse_copy(self.match, [(self.mistake["position"], self.start)])
        game = tasks.Game(self.game.brain, self.match.rules)
        try:
            return pool.run(tasks.compare, game, self.view, actions)
        except NoAnswer:
            message = _("The computer is busy. Try again in a moment.")
            raise TooMany("computer_busy", message, retry_after=2) from None


def verdict(gained: int, behind: int, *, same: bool) -> dict[str, str]:
    """`gained` points on the move that was played, and `behind` points less than the computer's."""
    if same:
        headline = _("That is the move that was played.")
    elif gained > 0:
        headline = (
            ngettext(
                "%d point better than the move played.", "%d points better than the move played.", gained
            )
            % gained
        )
    elif gained < 0:
        headline = (
            ngettext("%d point worse than the move played.", "%d points worse than the move played.", -gained)
            % -gained
        )
    else:
        headline = _("About as good as the move played.")
    if behind <= 0:
        return {"headline": headline, "why": _("The computer found nothing better.")}
    why = ngettext(
        "The computer’s move is %d point better than yours.",
        "The computer’s move is %d points better than yours.",
        behind,
    )
    return {"headline": headline, "why": why % behind}
