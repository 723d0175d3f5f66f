from allauth.mfa.totp.views import ActivateTOTPView
from django.contrib.auth import update_session_auth_hash
from django.forms import Form
from django.http import HttpResponse

from accounts.decorators import person_required


class Activate(ActivateTOTPView):
    """Ends the account's other sessions, which were opened with the password alone."""

    def form_valid(self, form: Form) -> HttpResponse:
        response = super().form_valid(form)
        self.request.user.end_sessions()
        update_session_auth_hash(self.request, self.request.user)
        return response


activate = person_required(Activate.as_view())
