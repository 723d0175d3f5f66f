from allauth.account.views import logout
from django.contrib import auth, messages
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _

from config.http.middleware import Handler, is_for_page

from .models import User

ENTRANCE_ROUTES = ("account_signup", "account_login")
"""allauth's views, which we have subclassed."""


class GuestsAsVisitors(MiddlewareMixin):
    """Makes a guest anonymous to allauth's views: they may sign up or log in, but have no account pages."""

    def process_view(self, request: HttpRequest, view: Handler, *arguments: object) -> None:
        is_allauth = view.__module__.startswith("allauth.") and view is not logout
        is_entrance = request.resolver_match and request.resolver_match.url_name in ENTRANCE_ROUTES
        if (is_allauth or is_entrance) and request.user.is_authenticated and request.user.is_guest:
            request.guest = request.user  # type: ignore[attr-defined]
            request.user = AnonymousUser()


def tell_suspended(get_response: Handler) -> Handler:
    """Says why, on the first page that a browser opens after a suspension has logged it out."""

    def middleware(request: HttpRequest) -> HttpResponse:
        user_id = None if request.user.is_authenticated else request.session.get(auth.SESSION_KEY)
        if (
            user_id
            and is_for_page(request)
            and User.objects.filter(pk=user_id, suspended_until__gt=timezone.now()).exists()
        ):
            request.session.flush()
            message = _("A moderator has suspended your account, so you are logged out. Log in to read why.")
            messages.warning(request, message)
        return get_response(request)

    return middleware
