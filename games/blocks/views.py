from django import forms
from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods, require_POST

from accounts import blocks
from accounts.decorators import SignedInRequest, person_required
from accounts.models import User
from config.http.redirects import go_back
from config.refusals import Refusal
from games import permissions

from . import blocking


class BlockForm(forms.Form):
    # `createsuperuser` allows longer names than signing up does.
    name = forms.CharField(
        label=_("Player name"), max_length=150, error_messages={"max_length": _("No player has this name.")}
    )

    def __init__(self, request: SignedInRequest) -> None:
        super().__init__(request.POST if request.method == "POST" else None)
        self.user = request.user

    def clean_name(self) -> str:
        if player := permissions.find_player(self.user, self.cleaned_data["name"]):
            return player.username
        raise forms.ValidationError(_("No player has this name."))


@person_required
@require_http_methods(["GET", "HEAD", "POST"])
def blocked_players(request: SignedInRequest) -> HttpResponse:
    form = BlockForm(request)
    if form.is_valid():
        return block(request, form.cleaned_data["name"])
    known = permissions.known_among(request.user, User.objects.all())
    made = request.user.blocks_made.filter(blocked__in=known)
    made = made.select_related("blocked").order_by("blocked__name_folded")
    return render(request, "blocks/blocked.html", {"form": form, "blocks": made})


@person_required
@require_POST
def block(request: SignedInRequest, username: str) -> HttpResponse:
    other = _player_or_404(request, username)
    try:
        blocking.block(request.user, other)
    except Refusal as error:
        messages.error(request, str(error))
    else:
        messages.success(request, _("You have blocked %(name)s.") % {"name": other.known_name})
    return go_back(request, "blocked_players")


@person_required
@require_POST
def unblock(request: SignedInRequest, username: str) -> HttpResponse:
    other = _player_or_404(request, username)
    blocks.unblock(request.user, other)
    messages.success(request, _("%(name)s is no longer blocked.") % {"name": other.known_name})
    return go_back(request, "blocked_players")


def _player_or_404(request: SignedInRequest, username: str) -> User:
    if player := permissions.find_player(request.user, username):
        return player
    raise Http404
