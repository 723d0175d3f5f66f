"""How the admin scales. Run with `python -m tests.benchmarks.admin_pages`."""

import sys

from tests.benchmarks import history, scaling  # isort: split

from django.db import transaction

from accounts.models import User
from games.models import Match, Status
from games.moderation.models import Act, AuditEntry, Report
from tests.support.moderation import make_moderator

MATCHES, PLAYERS = "/admin/games/match/", "/admin/accounts/user/"
REPORTS, AUDIT = "/admin/moderation/report/", "/admin/moderation/auditentry/"
PAGES = {
    "Overview": "/admin/",
    "Matches": MATCHES,
    "Matches of a game": f"{MATCHES}?game=ditic&page=5",
    "Matches of a game, in a rare status": f"{MATCHES}?game=ditic&status=voided",
    "A player's matches": f"{MATCHES}?q={{regular}}",
    "A player's matches, filtered": f"{MATCHES}?q={{regular}}&game=ditic&status=finished",
    "The busiest player's matches": f"{MATCHES}?q=player1",
    "Players": PLAYERS,
    "Players, every name fits": f"{PLAYERS}?q=play",
    "Players, no name fits": f"{PLAYERS}?q=nobody",
    "Suspended players": f"{PLAYERS}?state=suspended",
    "Muted players, every name fits": f"{PLAYERS}?state=muted&q=play",
    "Staff": f"{PLAYERS}?state=staff",
    "The busiest player": f"{PLAYERS}1/change/",
    "Waiting reports": REPORTS,
    "A player's reports": f"{REPORTS}?q={{regular}}",
    "Audit log": AUDIT,
    "Audit log, a rare action": f"{AUDIT}?act=void",
    "A moderator's entries": f"{AUDIT}?q=mona&side=moderator",
}


@transaction.atomic
def prepare(players):
    """Adds a waiting report and an audit entry for every other player, and voids the oldest matches."""
    moderator = make_moderator()
    User.objects.filter(pk=2).update(is_staff=True)
    Match.objects.filter(pk__lte=200).update(status=Status.VOIDED)
    # As on any real site. With only two statuses, SQLite's averages make a status no narrower than a game.
    Match.objects.filter(pk__range=(201, 400)).update(status=Status.CANCELLED)
    reported = [(pk, pk + 1) for pk in range(1, players, 2)]
    history.insert(Report(kind="player", topic="name"), ["reporter_id", "player_id"], reported)
    entry = AuditEntry(moderator=moderator, act=Act.WARN, reason="Made up.")
    history.insert(entry, ["player_id"], [row[1:] for row in reported])
    return moderator, {"regular": f"player{players // 10}"}


if __name__ == "__main__":
    sys.exit(scaling.compare(PAGES, prepare))
