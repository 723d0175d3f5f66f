"""Logging in with a card, switching player, and taking an account over."""

from allauth.account.adapter import get_adapter
from django.contrib import auth, messages
from django.core.exceptions import ValidationError
from django.db import IntegrityError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.models import User
from config import rate_limits
from config.forms.handling import handle, posted
from config.refusals import Conflict, Refusal
from games.children import cards, conversion, sessions
from games.children.forms import CodeForm, HandOverForm

MAX_HAND_OVERS_PER_HOUR = 60
"""For each network address."""


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def card(request: HttpRequest, token: str) -> HttpResponse:
    """Opening it only shows a button: scanners and chat apps fetch links without being asked."""
    try:
        child = cards.by_token(token)
    except Refusal as refusal:
        return refusal.apply_to(render(request, "children/refused.html", {"refusal": refusal.message}))
    if request.method != "POST":
        return render(request, "children/card.html", {"child": child})
    return _log_in(request, child)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def code(request: HttpRequest) -> HttpResponse:
    form = CodeForm(posted(request))
    return handle(
        form,
        lambda: _log_in(
            request, cards.by_code(form.cleaned_data["code"], rate_limits.client_address(request))
        ),
        lambda: render(request, "children/code.html", {"form": form}),
    )


def _log_in(request: HttpRequest, child: User) -> HttpResponse:
    sessions.log_in(request, child, own_device="own_device" in request.POST)
    return redirect("groups")


@require_http_methods(["GET", "HEAD", "POST"])
def switch(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        auth.logout(request)
    return redirect("card_code")


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def hand_over(request: HttpRequest, token: str) -> HttpResponse:
    try:
        child = conversion.child_to_hand_over(token)
    except Refusal as refusal:
        return refusal.apply_to(render(request, "children/refused.html", {"refusal": refusal.message}))
    form = HandOverForm(posted(request))

    def save() -> HttpResponse:
        key, message = f"hand-over:{rate_limits.client_address(request)}", _("Please try again in an hour.")
        rate_limits.enforce(key, MAX_HAND_OVERS_PER_HOUR, 3600, "too_many_hand_overs", message)
        try:
            user = conversion.hand_over(token, form.cleaned_data["username"], form.cleaned_data["password1"])
        except (ValidationError, IntegrityError):  # Someone took the name just now.
            raise Conflict("name_taken", _("This name is already taken. Please choose another.")) from None
        auth.logout(request)
        get_adapter(request).login(request, user)
        messages.success(request, _("This is now an ordinary account. Its card no longer works."))
        return redirect("home")

    return handle(
        form, save, lambda: render(request, "children/hand_over.html", {"form": form, "child": child})
    )
