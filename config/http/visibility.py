"""The answer for what a viewer may not see. allauth's middleware sends an `ImmediateHttpResponse`."""

from typing import NoReturn

from allauth.core.exceptions import ImmediateHttpResponse
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest

from .middleware import is_from_browser
from .redirects import current_page


def not_found(request: HttpRequest) -> NoReturn:
    is_person = request.user.is_authenticated and not request.user.is_guest
    if is_person or not is_from_browser(request):
        raise Http404
    # It may be their own, reached by a link in a mail.
    raise ImmediateHttpResponse(redirect_to_login(current_page(request)))
