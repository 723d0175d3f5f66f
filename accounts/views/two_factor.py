from typing import Any

from allauth.mfa.totp.views import ActivateTOTPView
from django.contrib.auth import update_session_auth_hash
from django.http import HttpResponse

from accounts.decorators import person_required
from accounts.sessions import end_sessions


class Activate(ActivateTOTPView):
    """Ends the account's other sessions, which were opened with the password alone."""

    def form_valid(self, form: Any) -> HttpResponse:
        response = super().form_valid(form)
        end_sessions(self.request.user)
        update_session_auth_hash(self.request, self.request.user)
        return response


activate = person_required(Activate.as_view())
