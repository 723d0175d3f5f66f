"""What the features do when someone logs in or signs up."""

from allauth.account.utils import get_next_redirect_url
from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext as _

from accounts import adapter
from accounts.models import User
from config.models import SiteSettings
from config.refusals import Refusal
from games.exercises import progress
from games.joining import signups
from games.lobby import invitations
from games.matches import opened_records
from games.services import guests


class Adapter(adapter.Adapter):
    def signup_refusal(self, request: HttpRequest) -> Refusal | None:
        try:
            signups.check(SiteSettings.load(), get_next_redirect_url(request) or "")
        except Refusal as refusal:
            return refusal
        return None

    def new_user(self, request: HttpRequest) -> User:
        """Every sign-up comes through here, in its transaction. Raises `Refusal`."""
        user = super().new_user(request)
        signups.admit(get_next_redirect_url(request) or "")
        return user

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
