"""The buttons of a table. A refusal is shown on the page that best explains it."""

import functools
from collections.abc import Callable

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.decorators import SignedInRequest, player_required
from accounts.models import User
from config.refusals import NotFound, Refusal
from games.lobby import invitations
from games.models import EndReason, Seat
from games.services import lobby

SeatView = Callable[[SignedInRequest, int], HttpResponse]


def showing_refusals(view: SeatView) -> SeatView:
    @functools.wraps(view)
    def wrapper(request: SignedInRequest, match_id: int) -> HttpResponse:
        try:
            return view(request, match_id)
        except NotFound as refusal:
            messages.error(request, str(refusal))
            return redirect("lobby")
        except Refusal as refusal:
            show_refusal(request, refusal)
            return redirect("match", match_id)

    return wrapper


def table_action(view: SeatView) -> Callable[..., HttpResponse]:
    @player_required
    @showing_refusals
    @functools.wraps(view)
    def wrapper(request: SignedInRequest, match_id: int) -> HttpResponse:
        # A GET comes back from logging in.
        return view(request, match_id) if request.method == "POST" else redirect("match", match_id)

    return wrapper


def show_refusal(request: SignedInRequest, refusal: Refusal) -> None:
    # The table's page already shows both: the player's seat, or the warning that the match would be casual.
    if refusal.code not in ("already_seated", "turns_casual"):
        messages.error(request, str(refusal))


def take_seat(user: User, match_id: int, fields: invitations.JoinFields, invite: str = "") -> HttpResponse:
    """A rated table turns casual only for someone whose form said that it would."""
    match = lobby.join(
        match_id,
        user,
        colour=fields.get("colour", ""),
        word=fields.get("word", ""),
        invite=invite,
        only_rated=not fields.get("casual"),
    )
    return redirect(match)


def join(request: SignedInRequest, match_id: int) -> HttpResponse:
    """A guest can only accept a rematch here. Any other seat needs an account, or the table's link."""
    user = request.user
    own = Seat.objects.filter(match__pk=match_id, user=user.pk).first() if user.pk else None
    if request.method == "POST" and not own and (not user.is_authenticated or user.is_guest):
        return invitations.send_for_an_account(request)
    # Already seated, perhaps from another tab. Show no error, even if the match has started since.
    return redirect("match", match_id) if own and own.accepted else _join(request, match_id)


@player_required
@showing_refusals
def _join(request: SignedInRequest, match_id: int) -> HttpResponse:
    fields = invitations.pop(request, request.path) if request.user.has_account else None
    if request.method == "POST":
        fields = invitations.posted_fields(request)
    return redirect("match", match_id) if fields is None else take_seat(request.user, match_id, fields)


@table_action
def leave(request: SignedInRequest, match_id: int) -> HttpResponse:
    declined = lobby.leave(match_id, request.user).end_reason == EndReason.DECLINED
    messages.success(request, _("You declined the challenge.") if declined else _("You left the table."))
    return redirect("home")


@table_action
def cancel(request: SignedInRequest, match_id: int) -> HttpResponse:
    lobby.cancel(match_id, request.user)
    messages.success(request, _("Your table is closed."))
    return redirect("home")


@table_action
def add_bot(request: SignedInRequest, match_id: int) -> HttpResponse:
    level, colour = request.POST.get("level", ""), request.POST.get("colour", "")
    return redirect(lobby.add_bot(match_id, request.user, level, colour=colour))


@require_POST
@player_required
def stay(request: SignedInRequest, match_id: int) -> HttpResponse:
    """The host's open pages post here regularly, to keep the table from expiring."""
    try:
        lobby.keep_open(match_id, request.user)
    except Refusal as refusal:
        return refusal.as_text()
    return HttpResponse(status=204)
