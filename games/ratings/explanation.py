"""The numbers on the page that explains ratings, worked out by the code that rates matches."""

from typing import Any

from django.utils.translation import gettext as _

from . import elo, farming

GAPS = (0, 50, 100, 200, 400)


def figures() -> dict[str, Any]:
    return {
        "start": elo.whole(elo.START),
        "scale": elo.SCALE,
        "k_new": elo.K_NEW,
        "k_settled": elo.K_SETTLED,
        "new_matches": elo.NEW_MATCHES,
        "daily_limit": farming.DAILY_LIMIT,
        "gaps": [_gap(gap) for gap in GAPS],
        "example": _example(),
    }


def _gap(gap: int) -> dict[str, Any]:
    """A settled player against someone `gap` points below them."""

    def change(place: int) -> int:
        seats = [elo.Contender(elo.START + gap, elo.NEW_MATCHES, place), elo.Contender(elo.START, 0, 2)]
        return elo.whole(elo.changes(seats)[0])

    expected = elo.expected(elo.START + gap, elo.START)
    return {"gap": gap, "expected": expected, "win": change(1), "draw": change(2), "loss": change(3)}


def _example() -> list[dict[str, Any]]:
    players = {
        _("Fox"): elo.Contender(rating=1500, matches=4, place=1),
        _("Owl"): elo.Contender(rating=1620, matches=57, place=2),
        _("Hare"): elo.Contender(rating=1450, matches=31, place=3),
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
                    "surprise": elo.surprise(player, other),
                }
                for other_name, other in players.items()
                if other_name != name
            ],
            "total": sum(elo.surprise(player, other) for other in players.values()),
            "change": change,
            "shown_change": elo.whole(change),
            "after": elo.whole(player.rating + change),
        }
        for (name, player), change in zip(players.items(), elo.changes(list(players.values())), strict=True)
    ]
