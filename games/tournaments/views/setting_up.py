"""The form that makes a tournament, or changes one."""

from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from accounts.decorators import SignedInRequest, person_required
from config.forms.handling import handle, posted
from games.setup import chosen_group, own_dice
from games.tournaments import acts, organising, series
from games.tournaments.forms import EditForm, TournamentForm
from games.tournaments.models import Tournament

from .running import organiser_view


@person_required
def new(request: SignedInRequest) -> HttpResponse:
    group = chosen_group.of(request)
    form = TournamentForm(
        posted(request),
        may_repeat=series.may_repeat(request.user, group.pk if group else None),
        last_dice=own_dice.last_used(request.user),
        group=group,
    )
    form.start_from_suggestion()
    return handle(
        form,
        lambda: redirect(organising.create(request.user, form.plan())),
        lambda: render(request, "tournaments/form.html", {"form": form, "advice": form.advice()}),
    )


@organiser_view
def edit(request: SignedInRequest, tournament: Tournament) -> HttpResponse:
    acts.require_open(tournament)
    may_repeat = series.may_repeat(request.user, tournament.group_id)
    form = EditForm(posted(request), tournament, may_repeat=may_repeat)

    def save() -> HttpResponse:
        moves_series = form.cleaned_data.get("moves_series", False)
        organising.edit(tournament.pk, request.user, form.plan(), moves_series=moves_series)
        return redirect(tournament)

    context = {"form": form, "tournament": tournament, "advice": form.advice()}
    return handle(form, save, lambda: render(request, "tournaments/form.html", context))


@require_safe
@person_required
def advice(request: SignedInRequest) -> HttpResponse:
    """How long the form's choices take, or with `suggest`, the choices that fit its time."""
    found = TournamentForm(request.GET, may_repeat=False).advice(suggests=bool(request.GET.get("suggest")))
    return render(request, "tournaments/advice.html", {"advice": found})
