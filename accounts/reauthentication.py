"""Asking a logged-in player to prove again who they are."""

from allauth.account.adapter import get_adapter
from allauth.account.internal.flows.reauthentication import did_recently_reauthenticate
from allauth.core.exceptions import ImmediateHttpResponse
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest

from .decorators import SignedInRequest


def require(request: HttpRequest) -> None:
    """Send them to reauthenticate and then back to this page, unless they have just done so.

    allauth's own decorator keeps a refused form in the session, with any password in it, and sends it after
    the next reauthentication for that page. That could delete an account whose owner had changed their mind.
    """
    if did_recently_reauthenticate(request):
        return
    methods = get_adapter().get_reauthentication_methods(request.user)
    if not methods:
        raise PermissionDenied
    raise ImmediateHttpResponse(redirect_to_login(request.get_full_path(), methods[0]["url"]))


def require_unless_password(request: SignedInRequest) -> None:
    """For a page that asks for the password itself, if the account has one."""
    if not request.user.has_usable_password():
        require(request)
