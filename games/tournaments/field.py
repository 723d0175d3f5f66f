"""What an organiser does about who plays."""

from collections.abc import Collection, Sequence

from django.db.models import Q
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts import spelling
from accounts.models import User
from config.refusals import Conflict, Invalid
from games import permissions, plain_text
from games.models.seat import MAX_NICKNAME_LENGTH

from . import acts, entering, notices, running_matches
from .locking import locked
from .models import Entrant, OrganiserAct, Tournament


def remove(tournament_id: int, user: User, entrant_id: int) -> None:
    """Their results stay, but they hold no place. They lose a running match, which is then not rated."""
    with acts.by_organiser(tournament_id, user) as tournament:
        acts.require_not_over(tournament)
        _remove(tournament, user, _entrant(tournament, Q(pk=entrant_id) & ~Q(out__in=Entrant.REMOVALS)))
    running_matches.take_out_leavers(tournament)


def remove_blocked(user: User, other: User) -> None:
    """From the user's own tournaments, outside groups. The worker takes them from their matches."""
    playing = Entrant.objects.filter(
        user=other, out="", tournament__organiser=user, tournament__group=None, tournament__ended_at=None
    )
    for tournament_id in sorted(playing.values_list("tournament", flat=True)):
        with locked(tournament_id) as tournament:
            for entrant in playing.filter(tournament=tournament):
                _remove(tournament, user, entrant)


def _remove(tournament: Tournament, user: User, entrant: Entrant) -> None:
    acts.record(tournament, user, OrganiserAct.Kind.REMOVE, entrant=entrant, out_before=entrant.out)
    entering.take_out(tournament, entrant, Entrant.Out.EXCLUDED)
    notices.tell(entrant.user, tournament, "remove")


def readmit(tournament_id: int, user: User, entrant_id: int) -> None:
    """Undo a removal by the organiser. A match that it cost them stays lost."""
    with acts.by_organiser(tournament_id, user) as tournament:
        acts.require_not_over(tournament)
        entrant = _entrant(tournament, Q(pk=entrant_id, out=Entrant.Out.EXCLUDED))
        is_blocked = entrant.user and entering.is_blocked(tournament, entrant.user)
        if is_blocked or not _has_tables_to_come_back_to(tournament, entrant):
            raise Conflict("blocked", _("That player cannot be let back in at the moment."))
        let_back_in(tournament, entrant)
        acts.record(tournament, user, OrganiserAct.Kind.READMIT, entrant=entrant)


def let_back_in(tournament: Tournament, entrant: Entrant) -> None:
    """For a locked tournament. Someone who had withdrawn, or cannot play, only gets their place back."""
    if tournament.status == Tournament.Status.OPEN:
        entering.check_room(tournament, 1)
    removal = tournament.acts.filter(entrant=entrant, kind=OrganiserAct.Kind.REMOVE).latest("pk")
    may_play = entrant.has_access and (entrant.user is None or tournament.admits(entrant.user))
    may_play = may_play and _has_tables_to_come_back_to(tournament, entrant)
    entrant.out, entrant.entered_at = removal.out_before if may_play else Entrant.Out.WITHDREW, timezone.now()
    entrant.save()
    if not entrant.out:
        notices.tell(entrant.user, tournament, "readmit")


def _has_tables_to_come_back_to(tournament: Tournament, entrant: Entrant) -> bool:
    """A round robin is planned at its start."""
    if tournament.system == Tournament.System.SWISS or not tournament.round:
        return True
    return any(entrant.player in players for players in tournament.tables.values_list("players", flat=True))


def takes_players_in_person(tournament: Tournament) -> bool:
    """Not in public, where a typed name could be anyone's, or a child's."""
    return tournament.private and not tournament.rated


def add_in_person(tournament_id: int, user: User, names: Sequence[str], member_ids: Collection[int]) -> None:
    """Enter people who have no screen: by typed names, or members of its group."""
    with acts.by_organiser(tournament_id, user) as tournament:
        acts.require_may_write(user, tournament.group_id)
        if not takes_players_in_person(tournament):
            message = _("Only an unrated tournament, by link or in a group, takes players without a screen.")
            raise Conflict("no_real_boards", message)
        members = [each for each in members_to_add(tournament, user) if each.pk in member_ids]
        nicknames = _checked_names(tournament, names)
        if not members and not nicknames:
            raise Invalid("nobody", _("Name at least one player who is not in it yet."))
        entering.check_room(tournament, len(members) + len(nicknames))
        added = [entering.enter(tournament, member, in_person=True) for member in members]
        added += [tournament.entrants.create(nickname=name, in_person=True) for name in nicknames]
        for entrant in added:
            acts.record(tournament, user, OrganiserAct.Kind.ADD, entrant=entrant)
        notices.tell_all([member for member in members if member != user], tournament, "add")


def members_to_add(tournament: Tournament, user: User) -> list[User]:
    """Those of its group who have not entered."""
    members = User.objects.filter(memberships__group=tournament.group_id or 0)
    members = members.exclude(pk__in=tournament.entrants.exclude(user=None).values("user"))
    found = [each for each in members.exclude(pk__in=permissions.kept_from(user)) if each.has_access]
    return sorted(found, key=lambda member: spelling.fold(member.known_name))


def _checked_names(tournament: Tournament, typed: Sequence[str]) -> list[str]:
    names = [" ".join(name.split()) for name in typed if not plain_text.is_blank(name)]
    taken = {spelling.fold(each.unmarked_name) for each in tournament.entrants.select_related("user")}
    for name in names:
        words = {"name": name[: 2 * MAX_NICKNAME_LENGTH], "limit": MAX_NICKNAME_LENGTH}
        if len(name) > MAX_NICKNAME_LENGTH or plain_text.CONTROL.search(name):
            raise Invalid(
                "bad_name", _("“%(name)s” is not plain text of up to %(limit)d characters.") % words
            )
        if spelling.fold(name) in taken:
            raise Invalid("named_twice", _("Two players would be called “%(name)s”. Add an initial.") % words)
        taken.add(spelling.fold(name))
    return names


def _entrant(tournament: Tournament, condition: Q) -> Entrant:
    if entrant := tournament.entrants.filter(condition).first():
        return entrant
    raise Conflict("not_entered", _("That cannot be done now. Things may have changed since you looked."))
