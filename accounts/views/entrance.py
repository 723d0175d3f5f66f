"""Signing up and logging in. allauth's views take a passkey's form in place of the password's."""

from typing import Any

from allauth.account import views as allauth
from allauth.account.adapter import get_adapter
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.forms import Form
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import names, webauthn
from accounts.forms.auth import NameTaken, SignupForm
from accounts.forms.passkeys import PasskeyLoginForm, PasskeySignupForm
from config import rate_limits
from config.refusals import Invalid, Refusal

MAX_PREPARATIONS_PER_MINUTE = 200
"""For each network address. A class of 40 may all try several names."""


def _has_passkey(request: HttpRequest) -> bool:
    return bool(request.POST.get("credential"))


def _show_errors(request: HttpRequest, form: Form) -> None:
    for errors in form.errors.values():
        for error in errors:
            messages.error(request, str(error))


class SignUp(allauth.SignupView):
    def get_form_class(self) -> type[Form]:
        return PasskeySignupForm if _has_passkey(self.request) else super().get_form_class()

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | ({"request": self.request} if _has_passkey(self.request) else {})

    def get_initial(self) -> dict[str, Any]:
        guest = getattr(self.request, "guest", None)
        return super().get_initial() | {"username": names.suggest(guest.first_name) if guest else ""}

    def form_valid(self, form: Form) -> HttpResponse:
        try:
            return super().form_valid(form)
        except NameTaken:
            form.add_error("username", _("This name is already taken. Please choose another."))
            return self.form_invalid(form)
        except Refusal as refusal:  # The invitation ended while the form was being checked.
            return self._refused(refusal)

    def closed(self) -> HttpResponse:
        return self._refused(get_adapter().signup_refusal(self.request))

    def _refused(self, refusal: Refusal | None) -> HttpResponse:
        return render(self.request, "account/signup_closed.html", {"refusal": refusal or ""})

    def form_invalid(self, form: Any) -> HttpResponse:
        form.put_suggestion_in_name_field()
        if not _has_passkey(self.request):
            return super().form_invalid(form)
        # The page needs the password's fields too, which this form lacks.
        _show_errors(self.request, form)
        blank = SignupForm(initial={"username": form.data.get("username", "")})
        return self.render_to_response(self.get_context_data(form=blank), status=Invalid.status)


class LogIn(allauth.LoginView):
    def get_form_class(self) -> type[Form]:
        return PasskeyLoginForm if _has_passkey(self.request) else super().get_form_class()

    def form_invalid(self, form: Form) -> HttpResponse:
        if not _has_passkey(self.request):
            return super().form_invalid(form)
        _show_errors(self.request, form)
        return redirect(self.passthrough_next_url(reverse("account_login")))


@require_POST
def prepare_signup(request: HttpRequest) -> HttpResponse:
    """Checks a name while the page still holds the password. With `passkey`, gives a prompt's options."""
    if _has_logged_in(request):
        return redirect("home")
    typed = request.POST.get("username", "")
    try:
        rate_limits.enforce_per_address(request, "prepare", MAX_PREPARATIONS_PER_MINUTE)
        if closed := get_adapter().signup_refusal(request):
            raise closed
        name = names.clean(typed)
    except Refusal as refusal:
        return refusal.as_json()
    except ValidationError as error:
        return Invalid("bad_name", error.messages[0], {"suggestion": names.suggest(typed)}).as_json()
    return JsonResponse(webauthn.begin_signup(request, name) if "passkey" in request.POST else {})


@require_POST
def prepare_login(request: HttpRequest) -> HttpResponse:
    if _has_logged_in(request):
        return redirect("home")
    try:
        rate_limits.enforce_per_address(request, "prepare", MAX_PREPARATIONS_PER_MINUTE)
    except Refusal as refusal:
        return refusal.as_json()
    return JsonResponse(webauthn.begin_using(None))


def _has_logged_in(request: HttpRequest) -> bool:
    """In another tab. A prompt would now make a passkey that belongs to no account."""
    return request.user.is_authenticated and not request.user.is_guest
