"""What each child has done, for their leaders' table."""

from collections import Counter, defaultdict
from typing import NamedTuple

from django.db.models import Count, Q

from accounts import bot_mark
from accounts.models import User
from games import catalog
from games.exercises.models import Progress
from games.groups import membership
from games.lessons import steps
from games.models import Group, Member, Seat, Status


class Row(NamedTuple):
    child: User
    in_care: bool
    carers: list[str]
    """The leaders of the group that looks after the account."""
    shares_name: bool
    lesson_steps: int
    puzzles: int
    matches: int
    wins: int


def lesson_steps() -> set[tuple[str, str]]:
    return {(game, step.slug) for game in catalog.GAMES for step in steps.of_game(game)}


def rows(group: Group) -> list[Row]:
    """Four queries. Matches are the finished ones in this group, and those outside any group."""
    members = {
        each.user: each for each in group.members.filter(user__kind=User.Kind.CHILD).select_related("user")
    }
    done: Counter[int] = Counter()
    solved: Counter[int] = Counter()
    existing = lesson_steps()
    for progress in Progress.objects.filter(user__in=members):
        done[progress.user_id] += len({(progress.game, slug) for slug in progress.steps} & existing)
        solved[progress.user_id] += len(progress.solved)
    seats = Seat.objects.filter(
        Q(match__group=group) | Q(match__group=None), user__in=members, match__status=Status.FINISHED
    )
    counted = seats.values_list("user").annotate(Count("pk"), won=Count("pk", filter=Q(place=1)))
    played = {user_id: (matches, wins) for user_id, matches, wins in counted}
    carers: defaultdict[int, list[str]] = defaultdict(list)
    caring = Member.objects.filter(user__in=members, in_care=True, group__members__is_leader=True)
    leaders = caring.values_list("user", "group__members__user__username", "group__members__user__is_bot")
    for child_id, name, is_bot in leaders:
        carers[child_id].append(bot_mark.add(name) if is_bot else name)
    names = Counter(child.first_name.casefold() for child in members)
    return [
        Row(
            child,
            members[child].in_care,
            carers[child.pk],
            names[child.first_name.casefold()] > 1,
            done[child.pk],
            solved[child.pk],
            *played.get(child.pk, (0, 0)),
        )
        for child in membership.by_name(members)
    ]
