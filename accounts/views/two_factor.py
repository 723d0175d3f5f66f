"""Turning two-factor on and off."""

from allauth.mfa.models import Authenticator
from allauth.mfa.totp.views import ActivateTOTPView, DeactivateTOTPView
from django.contrib.auth import update_session_auth_hash
from django.db import transaction
from django.forms import Form
from django.http import HttpResponse

from accounts.decorators import person_required


class ActivateTwoFactor(ActivateTOTPView):
    """Ends the account's other sessions, which were opened without a code."""

    def form_valid(self, form: Form) -> HttpResponse:
        response = super().form_valid(form)
        self.request.user.end_sessions()
        update_session_auth_hash(self.request, self.request.user)
        return response


class DeactivateTwoFactor(DeactivateTOTPView):
    """Deletes the recovery codes, which allauth keeps if the account has a passkey."""

    @transaction.atomic
    def form_valid(self, form: Form) -> HttpResponse:
        Authenticator.objects.filter(user=self.request.user, type=Authenticator.Type.RECOVERY_CODES).delete()
        return super().form_valid(form)


activate = person_required(ActivateTwoFactor.as_view())
deactivate = person_required(DeactivateTwoFactor.as_view())
