"""Invite links.

Opening one only shows the table: chat apps fetch links to preview them, and any web page can make a browser
fetch one. A seat takes a form of ours, sent by the person: the table's own, or the sign-up form that leads
back to the link. What they asked for waits in their session until they return with an account.
"""

import time
from typing import Any, cast
from urllib.parse import urlsplit

from allauth.account.signals import user_logged_in, user_signed_up
from allauth.account.utils import get_next_redirect_url
from django.contrib.auth.views import redirect_to_login
from django.dispatch import receiver
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import Resolver404, resolve
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.decorators import SignedInRequest
from config.refusals import Refusal
from games.models import Match, Status

from . import seats
from .table import table_page

SESSION_KEY = "invitation"
PATIENCE_SECONDS = 3600


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def invite(request: SignedInRequest, token: str) -> HttpResponse:
    match = Match.objects.filter(invite=token, challenge=False).first()
    is_person = request.user.is_authenticated and not request.user.is_guest
    wish = _recall(request, token) if is_person else None
    if request.method == "POST":
        wish = seats.wishes(request)
    if match and match.seat_of(request.user):
        return redirect(match)
    if match is None or match.status != Status.OPEN:
        context = {"match": match, "may_watch": match and match.started_at and not match.private}
        return render(request, "lobby/invite_gone.html", context, status=200 if match else 404)
    if wish is None:
        return table_page(request, match, token)
    if not is_person:
        _remember(request, token, wish)
        entrance = "account_login" if "log_in" in request.POST else "account_signup"
        return redirect_to_login(request.path, entrance)
    try:
        return seats.take_seat(request, match.pk, wish, token)
    except Refusal as refusal:
        seats.explain(request, refusal)
        return redirect("invite", token)


@receiver(user_signed_up)
def _signed_up(request: HttpRequest, **kwargs: Any) -> None:
    """Someone who signs up from an invitation means to take it, whichever link led them to the form."""
    try:
        page = resolve(urlsplit(get_next_redirect_url(request) or "").path)
    except Resolver404:
        return
    if page.url_name == "invite":
        token = page.kwargs["token"]
        request.invitation = (token, _recall(request, token) or {})  # type: ignore[attr-defined]


@receiver(user_logged_in)
def _logged_in(request: HttpRequest, **kwargs: Any) -> None:
    """Only now is it safe in the session: a guest's is emptied as they become a player."""
    if invitation := getattr(request, "invitation", None):
        _remember(request, *invitation)


def _remember(request: HttpRequest, token: str, wish: dict[str, str]) -> None:
    request.session[SESSION_KEY] = {"token": token, "wish": wish, "until": time.time() + PATIENCE_SECONDS}


def _recall(request: HttpRequest, token: str) -> dict[str, str] | None:
    """What was asked for at this table, once."""
    if request.session.get(SESSION_KEY, {}).get("token") != token:
        return None
    kept = request.session.pop(SESSION_KEY)
    return cast(dict[str, str], kept["wish"]) if kept["until"] > time.time() else None
