"""The site's changes to allauth's sign-up, log-in and mail."""

from typing import Any

from allauth.account.adapter import DefaultAccountAdapter
from allauth.account.authentication import get_authentication_records
from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib import messages
from django.core.validators import MaxLengthValidator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from config import rate_limits
from config.display.choices import Theme
from config.models import SiteSettings
from config.refusals import Refusal

from . import addresses, cookies, mail, mentions, names, recovery, spelling
from .models import FOR_GOOD, MailFailure, User


class Adapter(DefaultAccountAdapter):
    error_messages = {
        **DefaultAccountAdapter.error_messages,
        "email_password_mismatch": _("That email address and password do not go together."),
        "username_password_mismatch": _("That name and password do not go together."),
        "too_many_login_attempts": _("Too many wrong tries. Please wait five minutes."),
    }

    def signup_refusal(self, request: HttpRequest) -> Refusal | None:
        """Why this request may not make an account. `games.login` answers, as it knows the invitations."""
        raise NotImplementedError

    def is_open_for_signup(self, request: HttpRequest) -> bool:
        return self.signup_refusal(request) is None

    def is_safe_url(self, url: str) -> bool:
        try:
            return super().is_safe_url(url)
        except ValueError:  # allauth fails on an address such as "//[".
            return False

    def clean_username(self, username: str, shallow: bool = False) -> str:
        return names.clean(username)

    def clean_email(self, email: str) -> str:
        # The form's field allows more than the database holds.
        MaxLengthValidator(EmailAddress._meta.get_field("email").max_length)(email)
        return email

    def new_user(self, request: HttpRequest) -> User:
        """A guest who signs up stays the same row, and so keeps their matches."""
        guests = User.objects.select_for_update().filter(kind=User.Kind.GUEST, is_active=True)
        guest = getattr(request, "guest", None)
        user = (guest and guests.filter(pk=guest.pk).first()) or User()
        user.kind, user.first_name = User.Kind.PERSON, ""
        if (theme := request.COOKIES.get("theme", "")) in Theme.values:
            user.theme = theme
        if (language := request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")) in dict(settings.LANGUAGES):
            user.language = language
        return user

    def set_password(self, user: User, password: str) -> None:
        # Saving the whole row could undo a suspension made while the hash was computed.
        user.set_password(password)
        user.save(update_fields=["password"])

    def pre_login(self, request: HttpRequest, user: User, **kwargs: object) -> HttpResponse | None:
        if user.is_suspended:
            until = None if user.suspended_until == FOR_GOOD else user.suspended_until
            context = {"until": until, "reason": mentions.to_names(user.suspension_reason)}
            return render(request, "account/suspended.html", context, status=403)
        return super().pre_login(request, user, **kwargs)

    def login(self, request: HttpRequest, user: User) -> None:
        with cookies.keep_csrf_secret(request):
            super().login(request, user)
        # allauth stores the typed name or address in the session, whose row outlives a deleted account.
        for record in get_authentication_records(request, user):
            record.pop("username", None)
            record.pop("email", None)

    def get_reauthentication_methods(self, user: User) -> list[dict[str, Any]]:
        methods = super().get_reauthentication_methods(user)
        for method in methods:
            if method["id"] == "mfa_reauthenticate:webauthn":
                method["description"] = _("Use a passkey")
        return methods

    def get_client_ip(self, request: HttpRequest) -> str:
        return rate_limits.client_address(request)

    def _get_login_attempts_cache_key(self, request: HttpRequest, **credentials: str) -> str:
        # allauth's own key varies with the Host header and with the spelling of a name.
        return spelling.fold(credentials.get("email") or credentials.get("username", ""))

    def get_email_confirmation_url(self, request: HttpRequest, emailconfirmation: Any) -> str:
        return settings.BASE_URL + reverse("account_confirm_email", args=[emailconfirmation.key])

    def get_reset_password_from_key_url(self, key: str) -> str:
        return settings.BASE_URL + recovery.reset_path(*key.split("-", 1))

    def confirm_email(self, request: HttpRequest, email_address: EmailAddress) -> bool:
        if confirmed := super().confirm_email(request, email_address):
            addresses.mark_confirmed(email_address)
        return confirmed

    def send_confirmation_mail(self, request: HttpRequest, emailconfirmation: Any, signup: bool) -> None:
        try:
            addresses.limit_confirmation_mail(emailconfirmation.email_address)
        except Refusal as error:
            self._warn_not_sent(str(error))
        else:
            super().send_confirmation_mail(request, emailconfirmation, signup)

    def get_from_email(self) -> str:
        return mail.from_address()

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        """Sends nothing to an address that another account has confirmed, and the page does not reveal it."""
        site = {"base_url": settings.BASE_URL, "site_name": SiteSettings.cached().name}
        message = self.render_mail(template_prefix, email, context | site)
        user = context.get("user")
        address = EmailAddress.objects.filter(user=user, email=email).first()
        self.warn_of_failure(mail.send(message, address, deliver=addresses.owner(email) in (None, user)))

    def warn_of_failure(self, failure: MailFailure | None) -> None:
        if failure and failure.cause == MailFailure.Cause.ADDRESS:
            self._warn_not_sent(
                _("No email was sent: our mail server refused this address. Check its spelling.")
            )
        elif failure:
            self._warn_not_sent(_("We could not send you an email just now. Please try again later."))

    def _warn_not_sent(self, reason: object) -> None:
        self.request.mail_failed = True
        messages.warning(self.request, str(reason))

    def add_message(
        self, request: HttpRequest, level: int, message_template: Any = None, *args: Any, **kwargs: Any
    ) -> None:
        if message_template == "account/messages/email_confirmation_sent.txt":
            if getattr(request, "mail_failed", False):
                return
            if not settings.EMAIL_URL:
                message_template = "account/messages/email_kept.txt"
        super().add_message(request, level, message_template, *args, **kwargs)
