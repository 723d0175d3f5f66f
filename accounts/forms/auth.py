"""allauth's forms, in plainer words."""

from typing import Any

from allauth.account import forms as allauth
from allauth.account.adapter import get_adapter
from allauth.core import context
from allauth.core.exceptions import ImmediateHttpResponse
from django.conf import settings
from django.contrib import messages
from django.core.mail import EmailMessage
from django.db import IntegrityError, transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from accounts import addresses, mail, names, recovery
from accounts.models import User

PASSWORD_HELP = _("At least 8 characters, and hard to guess. A few words work well.")
ONE_ACCOUNT = _("An address serves one account. If another has already confirmed it, no link will come.")
# Phones would otherwise correct a name into a dictionary word.
AS_TYPED = {"autocomplete": "username", "autocorrect": "off", "spellcheck": "false"}


class Plain:
    """Rewords fields, and drops the placeholders that only repeat a label."""

    fields: dict[str, Any]
    labels: dict[str, Any] = {}
    help_texts: dict[str, Any] = {"password1": PASSWORD_HELP}

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        for name, field in self.fields.items():
            field.label = self.labels.get(name, field.label)
            field.help_text = self.help_texts.get(name, field.help_text)
            field.widget.attrs.pop("placeholder", None)
            if name in ("login", "username"):
                field.widget.attrs.update(AS_TYPED)


class LoginForm(Plain, allauth.LoginForm):
    labels = {"login": _("Name or email")}


class SignupForm(Plain, allauth.SignupForm):
    labels = {"username": _("Player name"), "password2": _("Password again"), "email": _("Email (optional)")}
    help_texts = {
        "username": _("Everyone can see it, so a nickname is best."),
        "password1": PASSWORD_HELP,
        "email": format_lazy(
            "{} {}",
            _("To tell you when it is your turn, and to reset a lost password. Other players never see it."),
            ONE_ACCOUNT,
        ),
    }
    field_order = ["username", "password1", "password2", "email"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields["username"].widget.attrs["maxlength"] = names.MAX_LENGTH
        # allauth's own check comes first, and would give the size of the database's column as the limit.
        self.fields["username"].error_messages["max_length"] = names.length_rule()
        if not settings.EMAIL_URL and not self.data.get("email"):
            del self.fields["email"]

    def try_save(self, request: HttpRequest) -> tuple[User | None, HttpResponse | None]:
        try:
            with transaction.atomic():
                return super().try_save(request)
        except IntegrityError:
            # Another sign-up took the name after this one was checked.
            self.add_error("username", _("This name is already taken. Please choose another."))
            values = {"form": self, "redirect_field_value": request.POST.get("next")}
            return None, render(request, "account/signup.html", values)


class AddEmailForm(Plain, allauth.AddEmailForm):
    help_texts = {"email": ONE_ACCOUNT}


class ResetPasswordForm(Plain, allauth.ResetPasswordForm):
    def save(self, request: HttpRequest, **kwargs: Any) -> str:
        """Only a confirmed address gets a link. Any other gets the same page, also when mail fails."""
        email = self.cleaned_data["email"]
        if (owner := addresses.owner(email)) and owner.is_active:
            self.users = [owner]
            super().save(request, **kwargs)
        else:
            get_adapter().report_mail(mail.send(EmailMessage(to=[email]), None, deliver=False))
        if getattr(request, "mail_failed", False):
            # The next page would say that a link is on its way.
            raise ImmediateHttpResponse(redirect("account_reset_password"))
        return email


class ChangePasswordForm(Plain, allauth.ChangePasswordForm):
    labels = {
        "oldpassword": _("Current password"),
        "password1": _("New password"),
        "password2": _("New password again"),
    }


class ResetPasswordKeyForm(Plain, allauth.ResetPasswordKeyForm):
    labels = ChangePasswordForm.labels

    def save(self) -> None:
        super().save()
        if recovery.revoke_old_access(self.user):
            message = _("Your API tokens no longer work. You can make new ones in your settings.")
            messages.warning(context.request, message)
