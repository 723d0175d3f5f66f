"""The match page, and what it posts."""

from collections.abc import Callable
from typing import Any

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _
from django_htmx.http import HttpResponseClientRefresh

from accounts.models import User
from config.forms import once
from config.http.moves import move
from config.http.parsing import row_id
from config.refusals import Forbidden, Invalid, Refusal
from games.fragments import log, playback, taps
from games.fragments.match import MatchBoards, current_ratings, position_of, shown_position
from games.fragments.position import Position, reply
from games.live.hub import hub
from games.matches.visibility import match_view, visible_match
from games.models import Match, Seat, Status, ending
from games.rules.interface import RulesError
from games.services import leaving, play


def match_page(request: HttpRequest, match: Match, refusal: str = "", status: int = 200) -> HttpResponse:
    colour = match.colour_of(request.user)
    # It names the position, so that Back or a reload does not show the next player's secret.
    looking = request.GET.get("look") == str(match.seq)
    try:
        board = MatchBoards(match, {} if match.is_over else current_ratings(match)).render(
            colour, looking=looking
        )
    except RulesError:
        return render(request, "matches/damaged.html", {"match": match}, status=status)
    context = {
        "match": match,
        "game": match.catalog_game,
        "colour": colour,
        "board": mark_safe(board),
        "refusal": refusal,
        "position": shown_position(match, colour, looking=looking),
        "is_new_player": bool(colour) and not match.is_over and not _has_played(request, match.game),
        **_log(match, match.seq, log.EVENTS_WITH_THE_BOARD),
    }
    return render(request, "matches/page.html", context, status=status)


def _has_played(request: HttpRequest, game: str) -> bool:
    return Seat.objects.filter(user=request.user.pk, match__game=game, match__status=Status.FINISHED).exists()


def _log(match: Match, end: int, count: int) -> dict[str, Any]:
    start = max(end - count, 0)
    entries, last_line = log.between(match, start, end), ending.of(match) if end == match.seq else None
    return {
        "lines": log.lines(
            match.game,
            entries,
            match.names,
            ending.leavers(match),
            last_line,
            original_events=match.original_events,
        ),
        "earlier": str(start or ""),
    }


@match_view
def log_page(request: HttpRequest, match: Match) -> HttpResponse:
    """The lines before an event: for scrolling back, and for filling a gap after a lost connection."""
    end = min(row_id(request.GET.get("before", "")) or match.seq, match.seq)
    return render(request, "matches/log.html", {"match": match, **_log(match, end, log.EVENTS_PER_PAGE)})


@match_view
def pictures(request: HttpRequest, match: Match) -> HttpResponse:
    """The board after each recent action, for playback."""
    try:
        return JsonResponse(playback.pictures(match, row_id(request.GET.get("start", "")) or 0))
    except RulesError:
        raise Http404 from None


@match_view
def extras(request: HttpRequest, match: Match) -> HttpResponse:
    """What depends on the viewer. The page fetches it again when a player leaves or the match ends."""
    return render(request, "matches/extras.html", {"match": match, "colour": match.colour_of(request.user)})


@match_view
def why(request: HttpRequest, match: Match) -> HttpResponse:
    return taps.why(request, _position_or_404(request, match))


@match_view
def preview(request: HttpRequest, match: Match) -> HttpResponse:
    return taps.preview(request, _position_or_404(request, match))


def _position_or_404(request: HttpRequest, match: Match) -> Position:
    try:
        return position_of(match, match.colour_of(request.user))
    except RulesError:
        raise Http404 from None


@move
def act(request: HttpRequest, match_id: int) -> HttpResponse:
    def change(user: User) -> Match:
        seq, takebacks = _seq(request.POST.get("seq", "")), row_id(request.POST.get("takebacks", ""))
        return play.act(match_id, user, seq, request.POST.get("action", ""), takebacks=takebacks)

    return _change_and_reply(request, match_id, change)


@move
def take_back(request: HttpRequest, match_id: int) -> HttpResponse:
    def change(user: User) -> Match:
        return play.take_back(match_id, user, _seq(request.POST.get("seq", "")))

    return _change_and_reply(request, match_id, change)


def _seq(text: str) -> int:
    seq = row_id(text)
    if seq is None:
        raise Invalid("bad_seq", _("That move did not say which position it was for. Nothing was played."))
    return seq


@move
def leave(request: HttpRequest, match_id: int) -> HttpResponse:
    def change(user: User) -> Match:
        wish = request.POST.get("wish")
        if wish == "resign":
            return leaving.resign(match_id, user)
        if wish not in ("cancel", "play_on"):
            raise Invalid("bad_wish", _("Choose whether to resign, or to offer to cancel."))
        return leaving.offer_cancel(match_id, user, wants_cancel=wish == "cancel")

    return _change_and_reply(request, match_id, change)


def _change_and_reply(request: HttpRequest, match_id: int, change: Callable[[User], Match]) -> HttpResponse:
    """Make a change, and reply with the board as it now stands, and with the reason if it was refused."""
    if request.method != "POST":
        # The address of a refused form stays in the browser, to be reloaded or come back to after logging in.
        return redirect(visible_match(request, match_id))
    refusal, status = "", 200
    try:
        if not request.user.is_authenticated:
            raise Forbidden("signed_out", _("You are not logged in. Log in to play."))
        match = change(request.user)
        once.forget_last_form(request.COOKIES)  # Going Back and pressing Play now asks for another match.
    except Refusal as error:
        match = visible_match(request, match_id)
        refusal, status = str(error), error.status
    except RulesError:
        match, status = visible_match(request, match_id), Invalid.status  # Its page says that it is damaged.
    if not match.started_at:
        return redirect(match)
    if not request.headers.get("HX-Request"):
        return match_page(request, match, refusal, status) if status != 200 else redirect(match)
    try:
        board = hub.boards_of(match).render(match.colour_of(request.user))
    except RulesError:
        return HttpResponseClientRefresh()  # The page says that the log is damaged.
    response = reply(board, refusal, status)
    if not request.user.is_authenticated:
        response["HX-Redirect"] = redirect_to_login(match.get_absolute_url()).url
    return response
