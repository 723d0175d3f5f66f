"""allauth's forms, with the site's labels and help texts."""

from typing import Any

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from allauth.core import context
from allauth.core.exceptions import ImmediateHttpResponse
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.hashers import make_password
from django.core.mail import EmailMessage
from django.db import IntegrityError, transaction
from django.forms import BooleanField, Field
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from accounts import addresses, mail, names, passkeys, recovery
from accounts.models import User

PASSWORD_HELP = _("At least 8 characters, and hard to guess. A few words work well.")
EMAIL_HELP = _("An address serves one account. If another has already confirmed it, no link will come.")
# Phones would otherwise correct a name into a dictionary word.
NO_AUTOCORRECT = {"autocomplete": "username", "autocorrect": "off", "spellcheck": "false"}


class RewordedFields:
    """A mixin that replaces labels and help texts, and drops the placeholders that only repeat a label."""

    fields: dict[str, Field]
    labels: dict[str, Any] = {}
    help_texts: dict[str, Any] = {"password1": PASSWORD_HELP}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            field.label = self.labels.get(name, field.label)
            field.help_text = self.help_texts.get(name, field.help_text)
            field.widget.attrs.pop("placeholder", None)
            if name in ("login", "username"):
                field.widget.attrs.update(NO_AUTOCORRECT)


class LoginForm(RewordedFields, allauth.LoginForm):
    labels = {"login": _("Name or email")}


class NameTaken(Exception):
    """Another sign-up took the name after this one was checked."""


class BaseSignupForm(RewordedFields, allauth.SignupForm):
    """What signing up with a password and with a passkey share."""

    data: Any
    labels = {"username": _("Player name"), "password2": _("Password again"), "email": _("Email (optional)")}
    help_texts = {
        "username": _("Anyone who can open this site sees it, so a nickname is best."),
        "password1": PASSWORD_HELP,
        "email": format_lazy(
            "{} {}",
            _("To tell you when it is your turn, and to reset a lost password. Other players never see it."),
            EMAIL_HELP,
        ),
    }
    field_order = ["username", "password1", "password2", "email"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].widget.attrs["maxlength"] = names.MAX_LENGTH
        # allauth's own check comes first, and would give the size of the database's column as the limit.
        self.fields["username"].error_messages["max_length"] = names.length_error()
        if not settings.EMAIL_URL and not self.data.get("email"):
            del self.fields["email"]

    def put_suggestion_in_name_field(self) -> None:
        """For a refused name that the page's script did not catch."""
        if self.has_error("username") and (suggestion := names.suggest(self.data.get("username", ""))):
            self.data = self.data.copy()
            self.data["username"] = suggestion
            message = _("We have put %(name)s in its place. Keep it, or type another.")
            self.add_error("username", message % {"name": suggestion})

    def try_save(self, request: HttpRequest) -> tuple[User | None, HttpResponse | None]:
        try:
            with transaction.atomic():
                return super().try_save(request)
        except IntegrityError:
            raise NameTaken from None


class SignupForm(BaseSignupForm):
    def try_save(self, request: HttpRequest) -> tuple[User | None, HttpResponse | None]:
        # Hashing is slow, and in the transaction it would keep SQLite's write lock from moves.
        self.password_hash = make_password(self.cleaned_data.pop("password1"))
        return super().try_save(request)

    def signup(self, request: HttpRequest, user: User) -> None:
        user.password = self.password_hash
        user.save(update_fields=["password"])


class ProofForm(allauth.ReauthenticateForm):
    """Asks for the password, if any. Its view must call `reauthentication.require_unless_password`."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not self.user.has_usable_password():
            del self.fields["password"]


class AddEmailForm(RewordedFields, allauth.AddEmailForm):
    help_texts = {"email": EMAIL_HELP}


class ResetPasswordForm(RewordedFields, allauth.ResetPasswordForm):
    def save(self, request: HttpRequest, **kwargs: Any) -> str:
        """Only a confirmed address gets a link. Any other gets the same page, also when mail fails."""
        email = self.cleaned_data["email"]
        if (owner := addresses.owner(email)) and owner.is_active:
            self.users = [owner]
            super().save(request, **kwargs)
        else:
            get_adapter().warn_of_failure(mail.send(EmailMessage(to=[email]), None, deliver=False))
        if getattr(request, "mail_failed", False):
            # The next page would say that a link is on its way.
            raise ImmediateHttpResponse(redirect("account_reset_password"))
        return email


class ChangePasswordForm(RewordedFields, allauth.ChangePasswordForm):
    labels = {
        "oldpassword": _("Current password"),
        "password1": _("New password"),
        "password2": _("New password again"),
    }

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if self.user.uses_alerts or self.user.api_tokens.exists():
            self.fields["keep_access"] = BooleanField(
                label=_("Keep my API tokens and webhooks"),
                help_text=_("Tick this only if nobody else has used your account."),
                required=False,
            )

    def save(self) -> None:
        super().save()
        if self.cleaned_data.get("keep_access") is False:
            _tell_revoked(self.user, recovery.revoke_tokens_and_webhooks(self.user))


class SetPasswordForm(RewordedFields, allauth.SetPasswordForm):
    labels = {"password2": _("Password again")}


class ResetPasswordKeyForm(RewordedFields, allauth.ResetPasswordKeyForm):
    labels = ChangePasswordForm.labels

    def save(self) -> None:
        super().save()
        had_passkeys = passkeys.of(self.user).exists()
        _tell_revoked(self.user, recovery.revoke_old_access(self.user))
        if had_passkeys:
            message = _("Your passkeys no longer work. You can add new ones in your settings.")
            messages.warning(context.request, message)


def _tell_revoked(user: User, tokens: int) -> None:
    if tokens:
        message = _("Your API tokens no longer work. You can make new ones in your settings.")
        messages.warning(context.request, message)
    if user.uses_alerts:
        message = _("Any webhooks that you had no longer get alerts. Add them again in your settings.")
        messages.warning(context.request, message)
