from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from accounts import blocks, names
from accounts.decorators import SignedInRequest, person_required
from accounts.models import User
from config.http.redirects import go_back
from config.refusals import Refusal

from . import blocking
from .forms import BlockForm


@person_required
@require_http_methods(["GET", "HEAD", "POST"])
def blocked_players(request: SignedInRequest) -> HttpResponse:
    form = BlockForm(request.POST if request.method == "POST" else None)
    if form.is_valid():
        return block(request, form.cleaned_data["name"])
    made = request.user.blocks_made.select_related("blocked").order_by("blocked__name_folded")
    return render(request, "blocks/blocked.html", {"form": form, "blocks": made})


@person_required
@require_POST
def block(request: SignedInRequest, username: str) -> HttpResponse:
    other = _player(username)
    try:
        blocking.block(request.user, other)
    except Refusal as error:
        messages.error(request, str(error))
    else:
        messages.success(request, _("You have blocked %(name)s.") % {"name": other.username})
    return go_back(request, "blocked_players")


@person_required
@require_POST
def unblock(request: SignedInRequest, username: str) -> HttpResponse:
    other = _player(username)
    blocks.unblock(request.user, other)
    messages.success(request, _("%(name)s is no longer blocked.") % {"name": other.username})
    return go_back(request, "blocked_players")


def _player(username: str) -> User:
    if player := names.find_user(username):
        return player
    raise Http404
