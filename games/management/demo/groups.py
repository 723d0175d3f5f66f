"""The demo's class and family."""

from collections.abc import Sequence

from accounts.models import User
from games import catalog
from games.chat import writing
from games.children import care
from games.groups import leading, membership
from games.models import Clock, Group, Terms
from games.tournaments import entering, organising
from games.tournaments.plans import Plan

from .simulator import Simulator

TEACHER = "demo_teacher"
PUPILS = ("Acorn", "Birch", "Clover", "Daisy", "Elm", "Fern", "Gorse", "Heather")
FAMILY = ("Kit", "Cub")
ACTIONS = 12


def create(sim: Simulator, parent: User, relative: User) -> None:
    teacher = sim.account(TEACHER)
    school = leading.create(teacher, "Demo class")
    pupils = _children(sim, teacher, school, PUPILS)
    leading.change(teacher, school.pk, {"note": "A demo note: enter the tournament before Friday!"})
    _play(sim, school, list(zip(pupils[::2], pupils[1::2], strict=True)))
    terms = Terms(next(iter(catalog.GAMES)), clock=Clock.FAST, goal=1, group_id=school.pk)
    tournament = organising.create(teacher, Plan("Demo class cup", terms, rounds=3))
    for pupil in pupils[:5]:
        entering.join(tournament.pk, pupil)

    family = leading.create(parent, "Demo family")
    membership.join(relative, family.pk, family.invite)
    first, second = _children(sim, parent, family, FAMILY)
    _play(sim, family, [(first, parent), (second, relative), (first, second)])


def _children(sim: Simulator, leader: User, group: Group, names: Sequence[str]) -> list[User]:
    return [card.child for card in care.add(leader, group.pk, [f"Demo {name}" for name in names])]


def _play(sim: Simulator, group: Group, pairs: Sequence[tuple[User, User]]) -> None:
    """Each pair finishes a match of each game, except the last, whose matches go on."""
    for game in catalog.GAMES:
        for pair in pairs:
            match = sim.start(game, pair, clock=Clock.NONE, group_id=group.pk)
            writing.say(match, pair[0], "", "luck")
            if pair == pairs[-1]:
                sim.play(match, ACTIONS)
            else:
                sim.finish(match, pair, ACTIONS)
