"""The session and CSRF cookies, kept working across tabs, and across sites on one host."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress

from django.conf import settings
from django.contrib.sessions.exceptions import SessionInterrupted
from django.contrib.sessions.middleware import SessionMiddleware
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

from config.http.middleware import is_for_page

from .sessions import SessionStore


def site_cookie_name() -> str:
    """Browsers share cookies among a host's ports, so under one name two sites would log each other out."""
    return f"sessionid-{salted_hmac(__name__, '', algorithm='sha256').hexdigest()[:8]}"


def session_of(cookies: Mapping[str, str]) -> SessionStore:
    """A browser that logged in before version 1.1.0 has Django's own cookie name, for up to 180 days."""
    return SessionStore(cookies.get(settings.SESSION_COOKIE_NAME) or cookies.get("sessionid"))


class SiteSessionMiddleware(SessionMiddleware):
    def process_request(self, request: HttpRequest) -> None:
        request.session = session_of(request.COOKIES)
        # Or Django would delete the cookie of a session that is gone. If a log-in has replaced it since this
        # request was sent, that would log the browser out again.
        request.COOKIES.pop(settings.SESSION_COOKIE_NAME, None)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        """Opening a page keeps a log-in alive. A tab that only polls does not."""
        session: SessionStore = request.session  # type: ignore[assignment]
        if session.modified or not (is_for_page(request) and session.is_due_for_renewal):
            return super().process_response(request, response)
        session.modified = True
        with suppress(SessionInterrupted):  # The page is good, even with a full disk or a log-out meanwhile.
            super().process_response(request, response)
        return response


@contextmanager
def keep_csrf_secret(request: HttpRequest) -> Iterator[None]:
    """Undo the change of CSRF secret that logging in makes, which would break every form already shown.

    The change guards against someone who learnt the secret earlier. They are stopped all the same, as Django
    checks a POST's Origin, and browsers keep the session cookie out of other sites' POSTs.
    """
    secret = request.META.get("CSRF_COOKIE")
    yield
    if secret:
        request.META["CSRF_COOKIE"] = secret
