"""An organiser's buttons and pages."""

import functools
from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts import spelling
from accounts.decorators import SignedInRequest, person_required
from config.forms.handling import handle, posted
from config.http.parsing import row_id
from config.refusals import Refusal
from games.tournaments import acts, directing, field, organising, real_boards, rounds, sheet
from games.tournaments.board_forms import InPersonForm, ResultForm
from games.tournaments.models import Tournament

from .finding import visible
from .watching import TABLES_ON_A_PAGE

View = Callable[..., HttpResponse]


def organiser_view(view: View) -> View:
    """The view gets the tournament. A refusal that it does not handle is shown on the tournament's page."""

    @require_http_methods(["GET", "HEAD", "POST"])
    @never_cache
    @person_required
    @functools.wraps(view)
    def wrapper(request: SignedInRequest, tournament_id: int, **arguments: Any) -> HttpResponse:
        tournament = visible(request, tournament_id)
        try:
            acts.require_organiser(tournament, request.user)
            return view(request, tournament, **arguments)
        except Refusal as refusal:
            messages.error(request, str(refusal))
            return redirect(tournament)

    return wrapper


def _button(act: Callable[[int, Any], None], *, at_once: bool = False) -> View:
    @organiser_view
    def view(request: SignedInRequest, tournament: Tournament) -> HttpResponse:
        if request.method == "POST":  # A GET, as after logging in, only leads back to the page.
            act(tournament.pk, request.user)
            rounds.advance_in_request(tournament.pk, at_once=at_once)
        return redirect(tournament)

    return view


start = _button(organising.start, at_once=True)
next_round = _button(directing.call_round, at_once=True)
pause = _button(directing.pause)
resume = _button(directing.resume)
finish = _button(directing.finish)
cancel = _button(organising.cancel)
end_series = _button(functools.partial(organising.cancel, ends_series=True))


@organiser_view
def players(request: SignedInRequest, tournament: Tournament) -> HttpResponse:
    """Its list's buttons send `remove` or `readmit`, and its form enters players who have no screen."""
    acts.require_not_over(tournament)
    for name, act in ("remove", field.remove), ("readmit", field.readmit):
        if entrant_id := row_id(request.POST.get(name, "")):
            act(tournament.pk, request.user, entrant_id)
            return redirect(request.path)
    form = InPersonForm(posted(request), field.members_to_add(tournament, request.user))

    def save() -> HttpResponse:
        names, members = form.cleaned_data["names"].splitlines(), form.cleaned_data["members"]
        field.add_in_person(tournament.pk, request.user, names, members)
        return redirect(tournament)

    context = {
        "tournament": tournament,
        "entrants": sorted(tournament.entrants.select_related("user"), key=lambda e: spelling.fold(e.name)),
        "form": form,
        "takes_players": field.takes_players_in_person(tournament) and tournament.takes_entries,
    }
    return handle(form, save, lambda: render(request, "tournaments/players.html", context))


@organiser_view
def result(request: SignedInRequest, tournament: Tournament, round_number: int, number: int) -> HttpResponse:
    """Besides its form, it takes `to_board`, or the `winner`'s seat from a button on the round's tables."""
    table = real_boards.find_table(tournament.pk, round_number, number)
    where = (tournament.pk, request.user, round_number, number)

    def back() -> HttpResponse:
        rounds.advance_in_request(tournament.pk)
        page = (number - 1) // TABLES_ON_A_PAGE + 1
        query = f"?tables={page}" + (f"&round={round_number}" if round_number < tournament.round else "")
        return redirect(f"{tournament.get_absolute_url()}{query}#table-{number}")

    def save(places: real_boards.Places) -> HttpResponse:
        real_boards.enter_result(*where, places)
        return back()

    if "to_board" in request.POST:
        real_boards.move_to_board(*where)
        return back()
    if (winner := request.POST.get("winner", "")) in map(str, range(len(table.players))):
        return save([1 if str(seat) == winner else 2 for seat in range(len(table.players))])
    form = ResultForm(
        posted(request), table, {line.player: line.name for line in sheet.summary(tournament).lines}
    )
    context = {"tournament": tournament, "table": table, "form": form}
    return handle(
        form, lambda: save(form.places()), lambda: render(request, "tournaments/result.html", context)
    )
