"""Entering and withdrawing."""

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts.decorators import SignedInRequest, person_required
from config.refusals import Refusal
from games.live import online
from games.tournaments import entering
from games.tournaments.models import Tournament

from .finding import invite_in, visible

WANTED_KEY = "entering"
"""In the session: the tournament whose button was pressed before logging in."""


def join(request: HttpRequest, tournament_id: int) -> HttpResponse:
    if request.method == "POST" and not (request.user.is_authenticated and request.user.has_account):
        request.session[WANTED_KEY] = tournament_id
        page = "account_signup" if request.user.is_authenticated else None
        return redirect_to_login(request.get_full_path(), page)
    return _join(request, tournament_id)


@person_required
def _join(request: SignedInRequest, tournament_id: int) -> HttpResponse:
    """A GET enters only someone who is back from logging in, so that no link can enter anyone."""
    tournament = visible(request, tournament_id)
    if request.session.pop(WANTED_KEY, None) == tournament_id or request.method == "POST":
        try:
            entering.join(tournament_id, request.user, invite_in(request))
            online.report([request.user.pk])
            messages.success(request, _welcome(tournament))
        except Refusal as refusal:
            if refusal.code != "already_entered":
                messages.error(request, str(refusal))
    return _back(request, tournament)


def _welcome(tournament: Tournament) -> str:
    if tournament.round:
        text = _("You are in “%(name)s”, from round %(round)d.")
    else:
        text = _("You are in “%(name)s”.")
    return text % {"name": tournament.title, "round": tournament.round + 1}


@person_required
def withdraw(request: SignedInRequest, tournament_id: int) -> HttpResponse:
    tournament = visible(request, tournament_id)
    back = _back(request, tournament)  # First, as someone who withdraws before the start needs the invite.
    try:
        if request.method == "POST":
            entering.withdraw(tournament_id, request.user)
    except Refusal as refusal:
        messages.error(request, str(refusal))
    return back


def _back(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    return redirect(tournament.link if tournament.admits(request.user, invite_in(request)) else tournament)
