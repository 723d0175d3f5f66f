"""Which matches are to be screened, and how many may be today."""

from datetime import timedelta
from itertools import chain, zip_longest

from django.conf import settings
from django.db.models import Q, QuerySet
from django.utils import timezone

from accounts.models import User
from games import catalog
from games.bots.evidence import MATCHES_COUNTED
from games.models import Match
from games.moderation.models import Report, Screening
from games.moderation.reports import accused
from games.ratings.leaderboard import Leaderboard
from games.ratings.models import Ladder

from . import findings

LEADERS = 10
RISE_POINTS, RISE_PERIOD = 50, timedelta(days=7)
"""A player rises fast if their trend is this high, and they have played within this period."""
MAX_REPORTS, REPORT_PERIOD = 200, timedelta(days=30)
MAX_ATTEMPTS = 3


def screened_today() -> int:
    """In the last 24 hours."""
    return Screening.objects.filter(started_at__gt=timezone.now() - timedelta(days=1)).count()


def budget_left() -> int:
    return max(0, settings.SCREENINGS_PER_DAY - screened_today())


def match_ids() -> list[int]:
    """Each account's newest match comes before any second newest, so that accounts share the budget."""
    games = [slug for slug, game in catalog.GAMES.items() if game.usual_agreement]
    reports = Report.objects.filter(created_at__gt=timezone.now() - REPORT_PERIOD)
    reports = reports.exclude(kind=Report.Kind.ANSWER)
    accounts = [(pk, game) for pk in _reported(reports) for game in games]
    accounts += findings.listed().values_list("user", "game")
    accounts += [(pk, game) for game in games for pk in _leading_or_rising(game)]
    people = User.objects.filter(kind=User.Kind.PERSON, is_bot=False, off_ladder=False)
    watched = set(people.filter(pk__in={pk for pk, _ in accounts}).values_list("pk", flat=True))
    queues = [_unscreened(_latest(pk, game)) for pk, game in dict.fromkeys(accounts) if pk in watched]
    reported = _unscreened(_rated().filter(game__in=games, pk__in=reports.values("match")))
    return list(dict.fromkeys(filter(None, chain(reported, *zip_longest(*queues)))))


def _reported(reports: QuerySet[Report]) -> list[int]:
    rows = reports.select_related("player", "reporter", "match").prefetch_related("match__seats__user")
    return [user.pk for report in rows.order_by("-pk")[:MAX_REPORTS] for user in accused(report)]


def _leading_or_rising(game: str) -> list[int]:
    leaders = [row.standing for row in Leaderboard(game).page(size=LEADERS).rows]
    recent = Ladder.read(game).standings.filter(last_played__gt=timezone.now() - RISE_PERIOD)
    rising = sorted((each for each in recent if each.trend >= RISE_POINTS), key=lambda each: -each.trend)
    return [each.user_id for each in [*leaders, *rising]]


def _rated() -> QuerySet[Match]:
    """With those that were voided afterwards, which are still evidence."""
    return Match.objects.filter(finish_order__isnull=False).order_by("-pk")


def _latest(user_id: int, game: str) -> QuerySet[Match]:
    return _rated().filter(game=game, seats__user=user_id)[:MATCHES_COUNTED]


def _unscreened(matches: QuerySet[Match]) -> list[int]:
    ids = list(matches.values_list("pk", flat=True))
    settled = Q(done=True) | Q(failures__gte=MAX_ATTEMPTS) | Q(claimed_until__gt=timezone.now())
    skipped = set(Screening.objects.filter(settled, match__in=ids).values_list("match", flat=True))
    return [pk for pk in ids if pk not in skipped]
