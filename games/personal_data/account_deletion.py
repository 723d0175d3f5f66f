"""Deleting an account, with all that each feature stores about it."""

from django.db import transaction

from accounts import personal_data
from accounts.models import User
from games.chat import writing
from games.exercises import progress
from games.following import follows
from games.groups import membership
from games.joining import signup_links
from games.live import push
from games.models import LeaveReason, Vacation
from games.moderation import reports
from games.moderation.fair_play import findings
from games.notes import notes
from games.notifications import inbox
from games.practice import names
from games.ratings import standings
from games.services import leaving, lobby, redrawing
from games.tournaments import entering, organising
from games.tournaments import personal_data as tournament_data


def delete_account(user: User) -> None:
    """Resign the user's matches and erase who they were. Everyone else keeps their history.

    Raises `Refusal` for the only leader of a group with children.
    """
    membership.leave_all(user)
    reports.erase(user)
    tournament_data.erase(user)
    # Leaving comes first, so that after a crash the account is still there to try again.
    _leave_everything(user)
    with transaction.atomic():
        inbox.erase(user)
        notes.erase(user)
        progress.erase(user)
        names.erase(user)
        follows.erase(user)
        signup_links.erase(user)
        personal_data.anonymise(user)
        findings.erase(user)
        writing.erase(user)
        Vacation.objects.filter(user=user).delete()
        push.disconnect(user.pk)
    # Another tab may have joined a group or taken a seat meanwhile.
    membership.leave_all(user)
    _leave_everything(user)
    standings.refile(user)
    redrawing.redraw_open_pages(user)


def _leave_everything(user: User) -> None:
    lobby.withdraw_all(user)
    organising.cancel_all(user)
    entering.withdraw_all(user)
    leaving.leave_all(user, LeaveReason.RESIGNED)
