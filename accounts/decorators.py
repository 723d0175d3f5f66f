import functools
from collections.abc import Callable

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse

from config.http.redirects import current_page

from .models import User


class SignedInRequest(HttpRequest):
    """The type of a request behind `login_required` or `person_required`."""

    user: User


def person_required(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Like `login_required`, but guests are sent to sign up."""

    @functools.wraps(view)
    def guarded(request: HttpRequest, *args: object, **kwargs: object) -> HttpResponse:
        if not request.user.is_authenticated:
            return redirect_to_login(current_page(request))
        if request.user.is_guest:
            return redirect_to_login(current_page(request), "account_signup")
        return view(request, *args, **kwargs)

    return guarded


def player_required(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """Like `person_required`, but a guest who has accepted an invitation gets through."""
    for_others = person_required(view)

    @functools.wraps(view)
    def guarded(request: HttpRequest, *args: object, **kwargs: object) -> HttpResponse:
        is_player = request.user.is_authenticated and request.user.may_play_people
        return (view if is_player else for_others)(request, *args, **kwargs)

    return guarded
