"""Forms whose `credential` is the browser's answer to a passkey prompt."""

from typing import Any

from allauth.account.internal.flows.login import perform_login
from allauth.account.models import Login
from allauth.mfa.base.internal.flows import post_authentication
from allauth.mfa.models import Authenticator
from django import forms
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext_lazy as _

from accounts import passkeys, webauthn
from accounts.models import PasskeyHandle, User

from .auth import BaseSignupForm


class CredentialField(forms.CharField):
    widget = forms.HiddenInput

    def __init__(self) -> None:
        message = _("Your device gave no usable passkey. Please try again.")
        codes = ("required", "max_length", "null_characters_not_allowed")
        super().__init__(max_length=20_000, error_messages=dict.fromkeys(codes, message))


class PasskeySignupForm(BaseSignupForm):
    credential = CredentialField()

    def __init__(self, *args: Any, request: HttpRequest, **kwargs: Any) -> None:
        super().__init__(*args, by_passkey=True, **kwargs)
        self.session = request.session

    def clean_credential(self) -> dict[str, Any]:
        self.handle = self.session.pop(webauthn.SIGNUP_HANDLE_KEY, None)
        if not self.handle:
            raise forms.ValidationError(self.fields["credential"].error_messages["required"])
        return webauthn.finish_making(self.cleaned_data["credential"])

    def signup(self, request: HttpRequest, user: User) -> None:
        PasskeyHandle.objects.create(user=user, value=self.handle)
        passkeys.add(user, self.cleaned_data["credential"])


class AddPasskeyForm(forms.Form):
    name = forms.CharField(
        label=_("Name of the passkey (optional)"),
        help_text=_("To tell it from your others, such as “My phone”."),
        max_length=60,
        required=False,
    )
    credential = CredentialField()

    def clean_credential(self) -> dict[str, Any]:
        return webauthn.finish_making(self.cleaned_data["credential"])


class UsePasskeyForm(forms.Form):
    """allauth's own form would clear the count of wrong two-factor codes."""

    credential = CredentialField()

    def __init__(self, *args: Any, user: User | None = None, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.user = user

    def clean_credential(self) -> Authenticator:
        return webauthn.finish_using(self.cleaned_data["credential"], self.user)


class PasskeyLoginForm(UsePasskeyForm):
    def __init__(self, *args: Any, request: HttpRequest, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)

    def login(self, request: HttpRequest, redirect_url: str | None) -> HttpResponse:
        passkey = self.cleaned_data["credential"]
        # Not recorded as `passwordless`, for which allauth would skip the two-factor code.
        post_authentication(request, passkey)
        return perform_login(request, Login(user=passkey.user, redirect_url=redirect_url))
