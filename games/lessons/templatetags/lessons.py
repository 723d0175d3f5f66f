from typing import Any

from django import template
from django.http import HttpRequest
from django.urls import reverse

from games import catalog
from games.exercises import progress
from games.lessons import steps
from games.models import Seat, Status

register = template.Library()

MATCHES_LOOKED_AT = 50


@register.filter
def has_lessons(game: catalog.Game) -> bool:
    return bool(steps.of_game(game.slug))


@register.inclusion_tag("lessons/try_it.html")
def try_it(game: catalog.Game, slug: str) -> dict[str, Any]:
    """A link from a rule to the step that teaches it."""
    number, step = next((n, step) for n, step in enumerate(steps.of_game(game.slug), 1) if step.slug == slug)
    return {"url": reverse("lesson", args=[game.slug, number]), "title": step.title}


@register.inclusion_tag("lessons/offers.html", takes_context=True)
def lesson_offers(context: template.RequestContext) -> dict[str, Any]:
    return {"offers": _new_games(context.request)}


@register.inclusion_tag("lessons/invitation.html", takes_context=True)
def lessons_before_joining(context: template.RequestContext, game: catalog.Game) -> dict[str, Any]:
    return {"game": game, "is_new": any(offer[0] == game for offer in _new_games(context.request))}


def _new_games(request: HttpRequest) -> list[tuple[catalog.Game, int, int]]:
    """The games that this viewer has neither learnt nor lately played, with their steps done and in all."""
    played = set()
    if request.user.is_authenticated:
        latest = Seat.objects.filter(user=request.user).order_by("-match_id")[:MATCHES_LOOKED_AT]
        played = {
            game
            for game, status in latest.values_list("match__game", "match__status")
            if status == Status.FINISHED
        }
    return [
        (catalog.GAMES[slug], len(saved.steps), len(steps.of_game(slug)))
        for slug, saved in progress.by_game(request).items()
        if slug not in played and len(saved.steps) < len(steps.of_game(slug))
    ]
