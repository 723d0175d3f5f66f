"""A match's review: asking for it, waiting for it, and reading it."""

from dataclasses import replace
from typing import TYPE_CHECKING

from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.html import format_html
from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django_htmx.http import HttpResponseClientRefresh

from config import rate_limits
from config.http.parsing import row_id
from config.refusals import Refusal
from games.matches.replay import replay_of, replay_page
from games.matches.visibility import visible_match
from games.models import Match
from games.reviews import chart, requests, summary
from games.reviews.models import Review
from games.rules.interface import RULEBOOK, RulesError

if TYPE_CHECKING:  # Importing it would load numpy.
    from games.bots.review import Review as ReviewResult


@never_cache
def review_page(request: HttpRequest, match_id: int) -> HttpResponse:
    match = visible_match(request, match_id)
    if request.method == "POST":
        return _ask(request, match)
    review = Review.objects.filter(match=match).first() if match.shows_secrets else None
    if review is None or review.result is None:
        return _waiting_page(request, match, review)
    if request.headers.get("HX-Request") and "at" not in request.GET:
        return HttpResponseClientRefresh()  # The waiting page is polling; a replay step would send `at`.
    try:
        return _result_page(request, match, review.result)
    except RulesError:
        return render(request, "matches/damaged.html", {"match": match})


def _ask(request: HttpRequest, match: Match) -> HttpResponse:
    if not request.user.is_authenticated:
        known = Review.objects.filter(match=match).exists()
        return redirect("review", match.pk) if known else redirect_to_login(request.path)
    try:
        requests.ask(match, request.user, rate_limits.client_address(request))
    except Refusal as refusal:
        return refusal.apply_to(_waiting_page(request, match, None, str(refusal)))
    return redirect("review", match.pk)


def _waiting_page(
    request: HttpRequest, match: Match, review: Review | None, refusal: str = ""
) -> HttpResponse:
    pending = review is not None and review.status == Review.Status.PENDING
    context = {
        "match": match,
        "review": review,
        "pending": pending,
        "ahead": requests.count_ahead(review) if review and pending and not review.is_claimed else None,
        "why_not": requests.why_not_reviewable(match),
        "refusal": refusal,
    }
    part = "#state" if request.headers.get("HX-Request") else ""
    return render(request, f"reviews/waiting.html{part}", context)


def _result_page(request: HttpRequest, match: Match, result: "ReviewResult") -> HttpResponse:
    # An invalid `at` needs no check here: the replay answers 404.
    asked = row_id(request.GET.get("at", ""))
    at = match.seq if asked is None else min(asked, match.seq)
    costly = summary.costly_moves(result)
    blunders = [position for position, mistake in costly.items() if summary.is_blunder(mistake)]
    replay = replay_of(request, match, {position: mistake["better"] for position, mistake in costly.items()})
    told = [*result["mistakes"], costly[at]] if at in costly else result["mistakes"]
    views = {each["position"]: summary.view_before(replay.timeline, each) for each in told}
    decisions = [summary.decision(match, views[each["position"]], each) for each in result["mistakes"]]
    why = summary.why_better(match, views[at], costly[at]) if at in costly else None
    colour = match.colour_of(request.user)
    replay = replace(
        replay,
        marked=why.spots if why else (),
        dashed=costly[at]["played"] if at in costly else "",
        remarks={
            position: format_html('<a class="badge error" href="?at={}">{}</a>', position, _("Blunder"))
            for position in blunders
        },
    )
    drawing = chart.draw(result["seats"], result["chances"], at, sorted(costly.keys() - blunders), blunders)
    # The viewer's own seat comes first.
    players = sorted(summary.players(match, result, at), key=lambda each: each.colour != colour)
    has_grades = match.house == RULEBOOK and match.players in match.catalog_game.level_losses
    return replay_page(
        request,
        replay,
        "reviews/review.html",
        match=match,
        reader=colour,
        chart=mark_safe(drawing),
        reviewed=[
            (player, [decision for decision in decisions if decision.colour == player.colour])
            for player in players
        ],
        shown=summary.decision(match, views[at], costly[at]) if at in costly else None,
        why=why,
        graded=[player for player in players if has_grades and not match.seat(player.colour).bot],
        complete=result["complete"],
    )
