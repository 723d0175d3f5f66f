"""The buttons of a table. A refusal is shown on the page that best explains it."""

import functools
from collections.abc import Callable

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.decorators import SignedInRequest, person_required
from config.refusals import NotFound, Refusal
from games.lobby.invitations import JoinFields
from games.models import EndReason, Match
from games.services import lobby


def table_action(view: Callable[[SignedInRequest, int], HttpResponse]) -> Callable[..., HttpResponse]:
    @person_required
    @functools.wraps(view)
    def wrapper(request: SignedInRequest, match_id: int) -> HttpResponse:
        if request.method != "POST":  # Back from logging in.
            return redirect("match", match_id)
        try:
            return view(request, match_id)
        except NotFound as refusal:
            messages.error(request, str(refusal))
            return redirect("lobby")
        except Refusal as refusal:
            show_refusal(request, refusal)
            return redirect("match", match_id)

    return wrapper


def show_refusal(request: SignedInRequest, refusal: Refusal) -> None:
    # The table's page already shows both: the player's seat, or the warning that the match would be casual.
    if refusal.code not in ("already_seated", "turns_casual"):
        messages.error(request, str(refusal))


def join_fields(request: SignedInRequest) -> JoinFields:
    return {name: request.POST.get(name, "")[:100] for name in ("colour", "word", "casual")}


def take_seat(request: SignedInRequest, match_id: int, fields: JoinFields, invite: str = "") -> HttpResponse:
    """A rated table turns casual only for someone whose form said that it would."""
    match = lobby.join(
        match_id,
        request.user,
        colour=fields.get("colour", ""),
        word=fields.get("word", ""),
        invite=invite,
        only_rated=not fields.get("casual"),
    )
    return redirect(match)


@table_action
def join(request: SignedInRequest, match_id: int) -> HttpResponse:
    # Already seated, perhaps from another tab. Show no error, even if the match has started since.
    if Match.objects.filter(pk=match_id, seats__user=request.user, seats__accepted=True).exists():
        return redirect("match", match_id)
    return take_seat(request, match_id, join_fields(request))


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
@person_required
def stay(request: SignedInRequest, match_id: int) -> HttpResponse:
    """The host's open page posts here regularly, to keep the table from expiring."""
    try:
        lobby.keep_open(match_id, request.user)
    except Refusal as refusal:
        return refusal.as_text()
    return HttpResponse(status=204)
