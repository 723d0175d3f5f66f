"""Keeping an accepted invitation in the session while its visitor signs up or logs in."""

import time
from typing import cast
from urllib.parse import urlsplit

from allauth.account.utils import get_next_redirect_url
from django.http import HttpRequest
from django.urls import Resolver404, resolve

SESSION_KEY = "invitation"
LIFETIME_SECONDS = 3600

Wish = dict[str, str]
"""The fields of the form that asks for a seat."""


def remember(request: HttpRequest, token: str, wish: Wish) -> None:
    request.session[SESSION_KEY] = {"token": token, "wish": wish, "until": time.time() + LIFETIME_SECONDS}


def recall(request: HttpRequest, token: str) -> Wish | None:
    """What was asked for at this table. It is then forgotten."""
    if request.session.get(SESSION_KEY, {}).get("token") != token:
        return None
    kept = request.session.pop(SESSION_KEY)
    return cast(Wish, kept["wish"]) if kept["until"] > time.time() else None


def accepted_by_signing_up(request: HttpRequest) -> tuple[str, Wish] | None:
    """The token and wish, if this request is a sign-up that leads on to an invite link."""
    if not request.resolver_match or request.resolver_match.url_name != "account_signup":
        return None
    try:
        page = resolve(urlsplit(get_next_redirect_url(request) or "").path)
    except Resolver404:
        return None
    if page.url_name != "invite":
        return None
    return page.kwargs["token"], recall(request, page.kwargs["token"]) or {}
