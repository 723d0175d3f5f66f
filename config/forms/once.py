"""Handles a form only once, however often it is submitted.

`{% once %}` gives a rendered form a random key. A browser's forms with such a key are handled one at a time,
and the reply to the last one is kept. If that same form comes again it gets that reply, cookies included,
since a browser throws the first reply away when a button is pressed twice.
"""

import base64
import hashlib
import pickle
import secrets
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress

from cryptography.fernet import Fernet, InvalidToken
from django import template
from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac
from django.utils.html import format_html

from config.http.middleware import Handler

FIELD = "once"
REPLY_CACHE_SECONDS = 120
"""Short, because someone who goes Back to a form much later and submits it means to repeat it."""
UNANSWERED_FIELD = "unanswered"
UNANSWERED_CACHE_SECONDS = 3600
"""For a page that says it got no reply to its form. It may have been offline for a while since."""
ACCEPTED_COOKIE = "form_accepted"
"""Tells unsent.js on the next page to forget the text that was sent. It deletes the cookie."""
LOCK_TIMEOUT_SECONDS = 30
"""After this, the lock of a process that was killed expires."""
VARYING_FIELDS = {"word", "csrfmiddlewaretoken", UNANSWERED_FIELD}
"""Ignored when forms are compared: each press makes a new dice word, and each refresh a new token."""

register = template.Library()


@register.simple_tag
def once() -> str:
    """The hidden field with the form's key. This tag is built in, so it needs no `load`."""
    return format_html('<input type="hidden" name="{}" value="{}">', FIELD, secrets.token_hex(32))


def count_forms_once(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        is_form = request.content_type == "application/x-www-form-urlencoded"
        if not (is_form and settings.CSRF_COOKIE_NAME in request.COOKIES and FIELD in request.POST):
            return get_response(request)
        key, cipher = _cache_key(request.COOKIES), _cipher(request)
        max_age = UNANSWERED_CACHE_SECONDS if UNANSWERED_FIELD in request.POST else REPLY_CACHE_SECONDS
        with _lock(f"{key}:lock"):
            with suppress(InvalidToken):
                return pickle.loads(cipher.decrypt(cache.get(key, b""), max_age))
            response = get_response(request)
            if response.status_code == 302:
                response.set_cookie(
                    ACCEPTED_COOKIE, "1", REPLY_CACHE_SECONDS, samesite="Lax", secure=request.is_secure()
                )
            if not _is_refusal(response):
                cache.set(key, cipher.encrypt(pickle.dumps(response)), UNANSWERED_CACHE_SECONDS)
            return response

    return middleware


def forget_last_form(cookies: Mapping[str, str]) -> None:
    """Drop the cached reply. The person has moved on, so submitting that form again would be deliberate."""
    cache.delete(_cache_key(cookies))


def _cache_key(cookies: Mapping[str, str]) -> str:
    # The CSRF cookie identifies a browser, whether or not it is logged in.
    browser = cookies.get(settings.CSRF_COOKIE_NAME, "")
    return f"last-form:{hashlib.sha256(ascii(browser).encode()).hexdigest()}"


def _cipher(request: HttpRequest) -> Fernet:
    """Only the same form from the same browser decrypts a reply, which may hold a session key or a token."""
    fields = sorted(pair for pair in request.POST.lists() if pair[0] not in VARYING_FIELDS)
    form = ascii((_cache_key(request.COOKIES), request.get_full_path(), fields))
    return Fernet(base64.urlsafe_b64encode(salted_hmac(__name__, form, algorithm="sha256").digest()))


@contextmanager
def _lock(key: str) -> Iterator[None]:
    while not cache.add(key, True, LOCK_TIMEOUT_SECONDS):
        time.sleep(0.02)
    try:
        yield
    finally:
        cache.delete(key)


def _is_refusal(response: HttpResponse) -> bool:
    """A refusal is not kept, so that the form can be tried again. allauth refuses with status 200."""
    form = (getattr(response, "context_data", None) or {}).get("form")
    return response.status_code >= 400 or bool(form and form.errors)
