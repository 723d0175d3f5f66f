"""What the features do when someone logs in or signs up."""

from django.http import HttpRequest

from accounts import adapter
from accounts.models import User
from games.computer import guests
from games.lobby import invitations


class Adapter(adapter.Adapter):
    def login(self, request: HttpRequest, user: User) -> None:
        # Read first and stored afterwards, as logging in empties a guest's session.
        invitation = invitations.accepted_by_signing_up(request)
        super().login(request, user)
        if invitation:
            invitations.remember(request, *invitation)
        if guest := getattr(request, "guest", None):
            guests.hand_over_matches(guest, user)
