"""Keeping an accepted invitation in the session while its visitor signs up or logs in."""

import time
from urllib.parse import urlsplit

from allauth.account.utils import get_next_redirect_url
from django.http import HttpRequest
from django.urls import Resolver404, resolve

SESSION_KEY = "invitation"
LIFETIME_SECONDS = 3600

JoinFields = dict[str, str]
"""The posted fields of the form for joining a table."""


def remember(request: HttpRequest, token: str, fields: JoinFields) -> None:
    request.session[SESSION_KEY] = {"token": token, "wish": fields, "until": time.time() + LIFETIME_SECONDS}


def pop(request: HttpRequest, token: str) -> JoinFields | None:
    """Take the saved fields for this invite out of the session. None if there are none or they expired."""
    if request.session.get(SESSION_KEY, {}).get("token") != token:
        return None
    kept = request.session.pop(SESSION_KEY)
    return kept["wish"] if kept["until"] > time.time() else None


def accepted_by_signing_up(request: HttpRequest) -> tuple[str, JoinFields] | None:
    """The token and saved fields, if this request is a sign-up that leads on to an invite link."""
    if not request.resolver_match or request.resolver_match.url_name != "account_signup":
        return None
    try:
        page = resolve(urlsplit(get_next_redirect_url(request) or "").path)
    except Resolver404:
        return None
    if page.url_name != "invite":
        return None
    return page.kwargs["token"], pop(request, page.kwargs["token"]) or {}
