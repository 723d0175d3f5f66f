"""Keeping a request for a seat in the session while its visitor signs up or logs in."""

import time
from urllib.parse import urlsplit

from allauth.account.utils import get_next_redirect_url
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.urls import Resolver404, resolve

SESSION_KEY = "invitation"
LIFETIME_SECONDS = 3600

JoinFields = dict[str, str]
"""The posted fields of the form for joining a table."""


def posted_fields(request: HttpRequest) -> JoinFields:
    return {name: request.POST.get(name, "")[:100] for name in ("colour", "word", "casual")}


def send_for_an_account(request: HttpRequest) -> HttpResponse:
    """The way back leads to this request's address, which finds the posted fields with `pop`."""
    remember(request, request.path, posted_fields(request))
    return redirect_to_login(request.path, "account_login" if "log_in" in request.POST else "account_signup")


def remember(request: HttpRequest, path: str, fields: JoinFields) -> None:
    request.session[SESSION_KEY] = {"path": path, "wish": fields, "until": time.time() + LIFETIME_SECONDS}


def pop(request: HttpRequest, path: str) -> JoinFields | None:
    """Take the fields saved for this address out of the session. None if there are none or they expired."""
    if request.session.get(SESSION_KEY, {}).get("path") != path:
        return None
    kept = request.session.pop(SESSION_KEY)
    return kept["wish"] if kept["until"] > time.time() else None


def accepted_by_signing_up(request: HttpRequest) -> tuple[str, JoinFields] | None:
    """The address and saved fields, if this request is a sign-up that leads on to a seat."""
    if not request.resolver_match or request.resolver_match.url_name != "account_signup":
        return None
    path = urlsplit(get_next_redirect_url(request) or "").path
    try:
        is_seat = resolve(path).url_name in ("invite", "table_join")
    except Resolver404:
        return None
    return (path, pop(request, path) or {}) if is_seat else None
