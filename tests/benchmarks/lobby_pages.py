"""How the home page, the lobby and browsing scale. Run with `python -m tests.benchmarks.lobby_pages`."""

import sys

from tests.benchmarks import scaling  # isort: split

from django.db.models import F
from django.db.models.functions import Mod

from accounts.models import User
from games import catalog
from games.models import Match, Seat, Status
from games.services.lobby import limits
from tests.support.matches import play_until, start_match
from tests.support.people import make_user

PAGES = {
    "Your list": "/",
    "The lobby": "/lobby/",
    "The lobby, filtered": "/lobby/?game=ditic&pace=days",
    "The lobby, nothing fits": "/lobby/?pace=live",
    "Running matches": "/matches/",
    "Older finished matches": "/matches/?status=finished&before={half}",
    "Finished matches, nothing fits": "/matches/?status=finished&pace=none",
}


def prepare(players):
    """Turn 5% of the history into running matches and 0.2% into open tables, and give one player ten."""
    unfinished = {"ended_at": None, "finish_order": None}
    history = Match.objects.alias(share=Mod(F("pk"), 1000))
    history.filter(share__lt=50).update(status=Status.ACTIVE, **unfinished)
    history.filter(share__in=[51, 52]).update(
        status=Status.OPEN, started_at=None, expires_at=limits.expiry("3d"), **unfinished
    )
    Seat.objects.filter(match__status=Status.OPEN, place=1).delete()
    user, other = make_user("reader"), User.objects.get(pk=2)
    for seed, game in enumerate(5 * list(catalog.GAMES)):
        play_until(start_match(game, [user, other], seed=seed), lambda match: match.seq > 40)
    return user, {"half": 5 * players // 2}


if __name__ == "__main__":
    sys.exit(scaling.compare(PAGES, prepare))
