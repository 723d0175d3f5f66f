"""The tables of one round, a page at a time."""

from collections.abc import Mapping
from typing import NamedTuple

from django.db.models import Prefetch, QuerySet

from games.models import Match, Seat, ending

from .models import Table, Tournament


class Place(NamedTuple):
    name: str
    colour: str
    """Empty on a real board."""
    place: int | None
    is_absent: bool


class Shown(NamedTuple):
    table: Table
    places: list[Place]


def round_to_show(tournament: Tournament, chosen: int) -> int:
    """By default the latest, or the first where all start at once."""
    if 0 < chosen <= tournament.round:
        return chosen
    return min(tournament.round, 1) if tournament.is_all_at_once else tournament.round


def of_round(tournament: Tournament, number: int) -> QuerySet[Table]:
    matches = Match.objects.prefetch_related(Prefetch("seats", Seat.objects.select_related("user")))
    tables = tournament.tables.filter(round=number).exclude(state=Table.State.PLANNED)
    return tables.prefetch_related(Prefetch("match", matches))


def shown(table: Table, names: Mapping[int, str]) -> Shown:
    """`names` are by player."""
    seats = {seat.user_id: seat for seat in table.match.seating} if table.match else {}
    by_colour = ending.places(table.match) if table.match else {}
    colours = [seats[player].colour if seats else "" for player in table.players]
    places = table.places or [by_colour.get(colour) for colour in colours]
    return Shown(
        table,
        [
            Place(names.get(player, ""), colour, place, is_absent=bool(table.places) and place is None)
            for player, colour, place in zip(table.players, colours, places, strict=True)
        ],
    )
