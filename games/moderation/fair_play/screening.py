"""The worker job that screens the matches that are due."""

from collections.abc import Iterable, Sequence
from statistics import median
from typing import TYPE_CHECKING

from django.db import transaction

from accounts.models import User
from games.background.claims import RowClaim
from games.background.searches import SearchPool
from games.bots.evidence import Agreement
from games.models import Event, Match
from games.moderation.models import ScreenedSeat, Screening
from games.thinking import tasks

from . import due, findings

if TYPE_CHECKING:  # Importing it would load numpy.
    from games.bots.review import Grade

CLAIM_SECONDS = 3600
"""Long, since renewing a claim is a write, and on SQLite a move would wait for it."""

pool = SearchPool(size=1, niceness=19, timeout_seconds=600, idle_seconds=10)


def screen_due() -> None:
    if not due.budget_left():
        return
    for match_id in due.match_ids():
        if not due.budget_left():  # The command may be using it up too.
            return
        Screening.objects.get_or_create(match_id=match_id)
        claim = RowClaim(Screening.objects.filter(pk=match_id), CLAIM_SECONDS, retry_seconds=[3600])
        if claim.take(done=False):
            with claim.attempt(f"The screening of match {match_id} failed"):
                _screen(Match.objects.get(pk=match_id), claim)


def _screen(match: Match, claim: RowClaim) -> None:
    events = list(match.events.defer("facts"))
    game, texts = tasks.Game(match.catalog_game.brain, match.rules), [event.text for event in events]
    # Inherited events have the time at which they were copied, and are screened with their own match.
    grades, agreements = pool.run(tasks.screen, game, match.players, texts, match.inherited)
    with transaction.atomic():
        claim.renew(done=True)
        # The lock orders this with another screening of the same player, and with deleting their account.
        for seat in sorted(match.seating, key=lambda seat: seat.user_id or 0):
            user = User.objects.locked(seat.user_id or 0)
            if user.has_account and not user.is_bot:
                own = [each for each in events if each.actor == seat.colour]
                row = _measured(events, agreements[seat.colour], grades.get(seat.colour))
                row.match, row.user, row.by_token = match, user, sum(each.by_token for each in own)
                row.save()
                findings.update_evidence(user, match.catalog_game)


def _measured(events: Sequence[Event], agreement: Agreement, grade: "Grade | None") -> ScreenedSeat:
    close, costly = agreement.counts
    hard = {*agreement.close, *agreement.costly}
    return ScreenedSeat(
        grade=grade,
        close=close.decisions,
        close_agreed=close.agreed,
        costly=costly.decisions,
        costly_agreed=costly.agreed,
        hard_seconds=_median_seconds(events, hard),
        other_seconds=_median_seconds(events, set(agreement.real) - hard),
    )


def _median_seconds(events: Sequence[Event], positions: Iterable[int]) -> float | None:
    seconds = [(events[each].at - events[each - 1].at).total_seconds() for each in positions]
    return median(seconds) if seconds else None
