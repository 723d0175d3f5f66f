from allauth.account.views import logout
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest
from django.utils.deprecation import MiddlewareMixin

from config.http.middleware import Handler


class GuestsAsVisitors(MiddlewareMixin):
    """Makes a guest anonymous to allauth's views: they may sign up or log in, but have no account pages."""

    def process_view(self, request: HttpRequest, view: Handler, *arguments: object) -> None:
        is_allauth = view.__module__.startswith("allauth.") and view is not logout
        if is_allauth and request.user.is_authenticated and request.user.is_guest:
            request.guest = request.user  # type: ignore[attr-defined]
            request.user = AnonymousUser()
