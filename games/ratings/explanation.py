"""The numbers on the page that explains ratings, worked out by the code that rates matches."""

from typing import Any

from django.utils.translation import gettext as _

from . import elo, farming

RATING_GAPS = (0, 50, 100, 200, 400)


def page_context() -> dict[str, Any]:
    return {
        "start": elo.rounded(elo.START_RATING),
        "scale": elo.SCALE,
        "k_new": elo.K_NEW,
        "k_settled": elo.K_SETTLED,
        "new_matches": elo.NEW_MATCHES,
        "daily_limit": farming.MAX_RATED_PER_DAY,
        "gaps": [_gap_row(gap) for gap in RATING_GAPS],
        "example": _example(),
    }


def _gap_row(gap: int) -> dict[str, Any]:
    """The changes for a player with `K_SETTLED` against someone rated `gap` points lower."""

    def change(place: int) -> int:
        seats = [
            elo.Participant(elo.START_RATING + gap, elo.NEW_MATCHES, place),
            elo.Participant(elo.START_RATING, 0, 2),
        ]
        return elo.rounded(elo.changes(seats)[0])

    expected = elo.expected(elo.START_RATING + gap, elo.START_RATING)
    return {"gap": gap, "expected": expected, "win": change(1), "draw": change(2), "loss": change(3)}


def _example() -> list[dict[str, Any]]:
    players = {
        _("Fox"): elo.Participant(rating=1500, matches=4, place=1),
        _("Owl"): elo.Participant(rating=1620, matches=57, place=2),
        _("Hare"): elo.Participant(rating=1450, matches=31, place=3),
    }
    return [
        {
            "name": name,
            "player": player,
            "k": elo.k_factor(player.matches),
            "pairs": [
                {
                    "name": other_name,
                    "result": elo.score(player.place, other.place),
                    "expected": elo.expected(player.rating, other.rating),
                    "excess_score": elo.excess_score(player, other),
                }
                for other_name, other in players.items()
                if other_name != name
            ],
            "total": sum(elo.excess_score(player, other) for other in players.values()),
            "change": change,
            "shown_change": elo.rounded(change),
            "after": elo.rounded(player.rating + change),
        }
        for (name, player), change in zip(players.items(), elo.changes(list(players.values())), strict=True)
    ]
