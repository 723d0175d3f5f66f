from django.contrib import messages
from django.http import Http404, HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts import blocks, names
from accounts.decorators import SignedInRequest, person_required
from accounts.errors import AccountError
from accounts.models import User
from accounts.redirects import go_back


@person_required
@require_POST
def block(request: SignedInRequest, username: str) -> HttpResponse:
    other = _player(username)
    try:
        blocks.block(request.user, other)
    except AccountError as error:
        messages.error(request, str(error))
    else:
        messages.success(request, _("You have blocked %(name)s.") % {"name": other.username})
    return go_back(request, "/")


@person_required
@require_POST
def unblock(request: SignedInRequest, username: str) -> HttpResponse:
    other = _player(username)
    blocks.unblock(request.user, other)
    messages.success(request, _("%(name)s is no longer blocked.") % {"name": other.username})
    return go_back(request, "/")


def _player(username: str) -> User:
    if player := names.find_user(username):
        return player
    raise Http404
