"""How the leaderboard and profiles scale. Run with `python -m tests.benchmarks.ladder_pages`."""

import sys

from tests.benchmarks import scaling  # isort: split

from accounts.models import User
from games import catalog
from games.ratings import rebuild
from games.ratings.leaderboard import PAGE_SIZE, Leaderboard

PAGES = {
    "Both ladders": "/leaderboard/",
    "First page": "/leaderboard/otrixx/",
    "Middle page": "/leaderboard/otrixx/?page={middle}",
    "Last full page": "/leaderboard/otrixx/?page={last}",
    "With idle players": "/leaderboard/otrixx/?idle=1&page={last}",
    "Search, every name fits": "/leaderboard/otrixx/?q=play",
    "Search, no name fits": "/leaderboard/otrixx/?q=nobody",
    "A profile": "/players/player60/",
    "The busiest profile": "/players/player1/",
    "Its older matches": "/players/player1/?before={half}",
}


def prepare(players):
    for game in catalog.GAMES:
        rebuild.rebuild(game)
    last = Leaderboard("otrixx").count // PAGE_SIZE
    return User.objects.get(pk=players // 10), {"middle": last // 2, "last": last, "half": 5 * players // 2}


if __name__ == "__main__":
    sys.exit(scaling.compare(PAGES, prepare))
