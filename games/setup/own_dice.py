"""A player's own dice: those to offer in a form, and what to say about them."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games import catalog, wording
from games.models import Match
from games.rules.house import read_faces
from games.rules.interface import BadHouseRules, Dice
from games.wording.house_rules import explain

MATCHES_LOOKED_AT = 20


class DiceChoice(NamedTuple):
    """The dice that a form offers for one game and number of players."""

    game: catalog.Game
    players: int
    dice: Dice

    @property
    def name(self) -> str:
        return f"faces-{self.game.slug}-{self.players}"

    @property
    def faces(self) -> tuple[str, ...]:
        return self.game.rules().possible_faces(self.players)

    @property
    def refusal(self) -> str:
        try:
            self.game.rules().with_house_rules(self.players, faces=self.dice)
        except BadHouseRules as error:
            return explain(error)
        return ""

    @property
    def can_review(self) -> bool:
        """Only for dice without a `refusal`."""
        rules = self.game.rules().with_house_rules(self.players, faces=self.dice)
        return self.game.can_review(self.players, rules.house.faces)

    @property
    def warning(self) -> str:
        return warning(self.game, self.players, self.dice)


def from_faces(faces: Sequence[str], like: Dice) -> Dice:
    """A form's flat list of faces, cut into dice of the same size as those in `like`."""
    size = len(like[0])
    return tuple(tuple(faces[start : start + size]) for start in range(0, len(faces), size))


def last_used(user_id: int | None, *other_rows: QuerySet[Any]) -> dict[tuple[str, int], Dice]:
    """By game and number of players: the dice of the latest match that this player set up with their own."""
    if user_id is None:
        return {}
    found = [
        row
        for rows in (Match.objects.filter(host=user_id, inherited=0, rematch_of=None), *other_rows)
        for row in rows.exclude(faces="")
        .order_by("-pk")
        .values_list("created_at", "game", "players", "faces")[:MATCHES_LOOKED_AT]
    ]
    return {(game, players): read_faces(faces) for _at, game, players, faces in sorted(found)}


def warning(game: catalog.Game, players: int, dice: Dice) -> str:
    """Nothing if the dice treat all colours alike."""
    favoured = game.rules().favoured(players, dice)
    if not favoured:
        return ""
    colours = wording.all_of([wording.colour_name(colour) for colour in favoured])
    return _("These dice favour %(colours)s, whose tokens can be placed more often.") % {"colours": colours}
