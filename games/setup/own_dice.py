"""A player's own dice: those to offer in a form, and what to say about them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from django.db.models import Max, QuerySet
from django.utils.translation import gettext as _

from games import catalog, wording
from games.models import Match
from games.rules.house import read_faces
from games.rules.interface import BadHouseRules, Dice
from games.wording.house_rules import explain

if TYPE_CHECKING:
    from django.contrib.auth.models import AnonymousUser

    from accounts.models import User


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
    def can_only_place(self) -> bool:
        placing = {*self.game.rules().seats(self.players), "joker"}
        return all(face in placing for die in self.dice for face in die)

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


def last_used(user: "User | AnonymousUser") -> dict[tuple[str, int], Dice]:
    """By game and number of players: the own dice that they last chose for a match or a tournament."""
    if not user.is_authenticated:
        return {}
    hosted = Match.objects.filter(host=user, inherited=0, rematch_of=None)
    found = sorted([*_latest(hosted), *_latest(user.organised_tournaments.all())])
    return {(game, players): read_faces(faces) for _at, game, players, faces in found}


def _latest(rows: QuerySet[Any]) -> QuerySet[Any]:
    rows = rows.filter(faces__gt="")
    latest = rows.values("game", "players").annotate(last=Max("pk")).values("last")
    return rows.filter(pk__in=latest).values_list("created_at", "game", "players", "faces")


def warning(game: catalog.Game, players: int, dice: Dice) -> str:
    """Nothing if the dice treat all colours alike."""
    favoured = game.rules().favoured(players, dice)
    if not favoured:
        return ""
    colours = wording.all_of([wording.colour_name(colour) for colour in favoured])
    return _("These dice favour %(colours)s, whose tokens can be placed more often.") % {"colours": colours}
