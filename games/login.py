"""What the features do when someone logs in or signs up."""

from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts import adapter
from accounts.models import User
from games.exercises import progress
from games.lobby import invitations
from games.matches import opened_records
from games.services import guests


class Adapter(adapter.Adapter):
    def login(self, request: HttpRequest, user: User) -> None:
        # Read first and stored afterwards, as logging in empties a guest's session.
        invitation = invitations.accepted_by_signing_up(request)
        learnt = request.session.pop(progress.SESSION_KEY, {})
        records = request.session.pop(opened_records.SESSION_KEY, None)
        super().login(request, user)
        if records:
            request.session[opened_records.SESSION_KEY] = records
        progress.add_to_account(user, learnt)
        if invitation:
            invitations.remember(request, *invitation)
        guest = getattr(request, "guest", None)
        if guest and not guests.hand_over_matches(guest, user):
            message = _(
                "A match that you played as a guest could not be moved, because of who else plays in it."
            )
            messages.warning(request, message)
