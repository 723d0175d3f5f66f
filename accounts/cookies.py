"""The session and CSRF cookies, kept working across tabs, and across sites on one host."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import cast

from django.conf import settings
from django.contrib import auth
from django.contrib.auth.models import AnonymousUser
from django.contrib.sessions.middleware import SessionMiddleware
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac

from .models import User
from .sessions import SessionStore


def session_key(cookies: Mapping[str, str]) -> str:
    return cookies.get(_site_cookie_name()) or cookies.get(settings.SESSION_COOKIE_NAME, "")


class SiteSessionMiddleware(SessionMiddleware):
    """Switches to a cookie name unique to this site if another site's session has the usual name.

    Browsers share cookies among all the ports of a host, so two sites there would log each other out.
    """

    def __call__(self, request: HttpRequest) -> HttpResponse:
        usual, own = settings.SESSION_COOKIE_NAME, _site_cookie_name()
        key = session_key(request.COOKIES)
        request.session = self.SessionStore(key or None)
        if key:
            request.session.keys()  # Loads the session, and clears its key if this site has no such session.
        is_unknown = bool(key) and not request.session.session_key
        use_site_cookie_name = is_unknown or bool(request.COOKIES.get(own))
        # Django deletes an empty session's cookie if it finds it here. An unknown one must stay: it is
        # another site's, or a log-in has replaced the session since this request was sent.
        request.COOKIES.pop(usual, None)
        if key and not is_unknown:
            request.COOKIES[usual] = key
        response = self.process_response(request, cast(HttpResponse, self.get_response(request)))
        if use_site_cookie_name and (cookie := response.cookies.pop(usual, None)) is not None:
            cookie.set(own, cookie.value, cookie.coded_value)
            response.cookies[own] = cookie
        return response


def signed_in(cookies: Mapping[str, str]) -> tuple[User | AnonymousUser, str]:
    """For a socket: whose session these cookies name, and its key. Channels would change thread for this."""
    request = HttpRequest()
    request.session = SessionStore(session_key(cookies) or None)
    return auth.get_user(request), request.session.session_key or ""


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


def _site_cookie_name() -> str:
    return f"{settings.SESSION_COOKIE_NAME}-{salted_hmac(__name__, '', algorithm='sha256').hexdigest()[:8]}"
