"""A player's passkeys in the settings, and what an account needs when it has no password."""

from typing import Any

from allauth.account.views import PasswordSetView
from allauth.account.views._reauthenticate import BaseReauthenticateView
from allauth.mfa.webauthn.internal import flows
from django.contrib import messages
from django.contrib.auth import update_session_auth_hash
from django.forms import Form
from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts import passkeys, reauthentication, webauthn
from accounts.decorators import SignedInRequest, person_required
from accounts.forms.passkeys import AddPasskeyForm, UsePasskeyForm
from config.forms.handling import handle, posted
from config.refusals import Refusal


@person_required
@never_cache
@require_safe
def index(request: SignedInRequest) -> HttpResponse:
    return render(request, "account/passkeys/index.html", {"passkeys": passkeys.of(request.user)})


@person_required
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def add(request: SignedInRequest) -> HttpResponse:
    reauthentication.require(request)
    form = AddPasskeyForm(posted(request))

    def save() -> HttpResponse:
        passkeys.add(request.user, form.cleaned_data["credential"], form.cleaned_data["name"])
        messages.success(request, _("Your passkey is ready."))
        return redirect("passkeys")

    return handle(form, save, lambda: render(request, "account/passkeys/add.html", {"form": form}))


@person_required
@require_POST
def prepare_adding(request: SignedInRequest) -> HttpResponse:
    """Refuses now what `add` would refuse later, when the device has already stored the passkey."""
    reauthentication.require(request)
    try:
        passkeys.check_may_add(request.user)
    except Refusal as refusal:
        return refusal.as_json()
    return JsonResponse(webauthn.begin_adding(request, request.user))


@person_required
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def remove(request: SignedInRequest, passkey_id: int) -> HttpResponse:
    passkey = passkeys.of(request.user).filter(pk=passkey_id).first()
    if passkey is None:
        return redirect("passkeys")
    try:
        passkeys.check_may_remove(request.user, passkey_id)
        reauthentication.require(request)
        if request.method != "POST":
            return render(request, "account/passkeys/remove.html", {"passkey": passkey})
        passkeys.remove(request.user, passkey_id)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    else:
        update_session_auth_hash(request, request.user)
        messages.success(request, _("That passkey no longer works. You can delete it from your device."))
    return redirect("passkeys")


class Reauthenticate(BaseReauthenticateView):
    reauthentication_method = "mfa"
    form_class = UsePasskeyForm
    template_name = "account/passkeys/reauthenticate.html"

    def get_form_kwargs(self) -> dict[str, Any]:
        return super().get_form_kwargs() | {"user": self.request.user}

    def form_valid(self, form: Form) -> HttpResponse:
        flows.reauthenticate(self.request, form.cleaned_data["credential"])
        return super().form_valid(form)


reauthenticate = person_required(never_cache(Reauthenticate.as_view()))


@person_required
@require_POST
def prepare_reauthentication(request: SignedInRequest) -> HttpResponse:
    return JsonResponse(webauthn.begin_using(request.user))


@person_required
def set_first_password(request: SignedInRequest) -> HttpResponse:
    reauthentication.require_unless_password(request)
    return PasswordSetView.as_view()(request)
