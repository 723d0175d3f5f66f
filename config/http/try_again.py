"""The page for a 429 or a 503. It asks again by itself, and sends again the form that was refused.

It needs no database and no other file, since those may be what is out of reach.
"""

import secrets
from contextlib import suppress

from django.conf import settings
from django.core.exceptions import BadRequest, SuspiciousOperation
from django.http import HttpRequest, HttpResponse
from django.http.multipartparser import MultiPartParserError
from django.template.loader import render_to_string
from django.utils.cache import add_never_cache_headers
from django.utils.translation import gettext as _

from config.http.parsing import row_id
from config.refusals import Refusal, TooMany

MAX_FORM_BYTES = 100_000
"""A larger form would take too long to read for a server that is already refusing work."""
ACCOUNT_WAIT_SECONDS = 60
POLICY = (
    "default-src 'none'; style-src 'nonce-{nonce}'; script-src 'nonce-{nonce}'; img-src data:; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)


def page(request: HttpRequest, refusal: Refusal, *, may_be_done: bool = False) -> HttpResponse:
    """`may_be_done` is for a request that was partly handled. Its form is sent again only by hand."""
    is_form = request.method == "POST"
    fields = _fields(request) if is_form else None
    # A password must not stand in a page, and a page cannot hold a file. The form itself asks for them again.
    kept = [(name, value) for name, value in fields or [] if "password" not in name]
    context = {
        "message": refusal.message,
        "seconds": refusal.retry_after,
        "is_form": is_form,
        "can_send": fields is not None,
        "fields": kept,
        "is_partly_kept": fields and (len(kept) < len(fields) or request.FILES),
        "is_automatic": not is_form or (fields is not None and not may_be_done),
        "nonce": secrets.token_urlsafe(16),
    }
    response = HttpResponse(render_to_string("site/try_again.html", context))
    response["Content-Security-Policy"] = POLICY.format(nonce=context["nonce"])
    add_never_cache_headers(response)
    return refusal.apply_to(response)


def too_many_tries(request: HttpRequest) -> HttpResponse:
    """For allauth's rate limits, which do not say how long they last."""
    message = _("Too many tries have come from you or your network.")
    return page(request, TooMany("too_many_tries", message, retry_after=ACCOUNT_WAIT_SECONDS))


def _fields(request: HttpRequest) -> list[tuple[str, str]] | None:
    """None if the form cannot be read, or came from another site. Sent again, it would pass for our own."""
    origin, host = request.headers.get("Origin"), request.headers.get("Host")
    is_ours = origin in (None, settings.BASE_URL, f"http://{host}", f"https://{host}")
    size = row_id(request.headers.get("Content-Length", ""))
    if is_ours and size is not None and size <= MAX_FORM_BYTES:
        with suppress(BadRequest, MultiPartParserError, SuspiciousOperation):
            return [(name, value) for name, values in request.POST.lists() for value in values]
    return None
