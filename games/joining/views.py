from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe


@require_safe
@never_cache
def signup_link(request: HttpRequest, token: str) -> HttpResponse:
    """The sign-up page checks the token, and leads back here."""
    if not (request.user.is_authenticated and request.user.has_account):
        return redirect_to_login(request.path, "account_signup")
    # For whoever tries a link before passing it on. Someone who has just signed up is being welcomed.
    if not messages.get_messages(request):
        messages.info(request, _("You are logged in, so you need no invitation."))
    return redirect("home")
