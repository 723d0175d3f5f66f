"""A board with no match behind it: the visitor plays every seat, and the session holds the events."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.template import engines
from django.urls import path

from games import catalog, wording
from games.fragments import taps
from games.fragments.position import Position, render_position, reply
from games.rules.interface import CHANCE, RulesError

PAGE = """{% extends "fragments/page.html" %}{% load boards %}
{% block content %}{% board_controls position request.path %}
<div class="match-page">{{ board }}<div class="match-side">{% move_form position request.path %}</div></div>
{% endblock %}"""


def position_after(slug, actions):
    game = catalog.GAMES[slug]
    state = game.rules().start(2)
    for action in [None, *actions]:
        state = state.apply(action) if action else state
        while state.to_act == CHANCE:
            state = state.apply(min(state.legal()))
    return Position(game, state, state.to_act, len(actions))


def position_of(request, slug):
    return position_after(slug, request.session.get(slug, []))


def page(request, slug):
    position = position_of(request, slug)
    context = {"position": position, "board": render_position(position)}
    return HttpResponse(engines["django"].from_string(PAGE).render(context, request))


def act(request, slug):
    position, action, refusal = position_of(request, slug), request.POST["action"], ""
    if request.POST["seq"] == str(position.seq):  # Otherwise it was sent twice, or from an old tab.
        try:
            position.state.apply(action)
            request.session[slug] = [*request.session.get(slug, []), action]
        except RulesError as error:
            refusal = wording.explain(slug, error)
    if not request.htmx:
        return redirect(f"/sandbox/{slug}/")
    return reply(render_position(position_of(request, slug)), refusal, 422 if refusal else 200)


urlpatterns = [
    path("sandbox/<slug>/", page),
    path("sandbox/<slug>/act/", act),
    path("sandbox/<slug>/why/", lambda request, slug: taps.why(request, position_of(request, slug))),
    path("sandbox/<slug>/preview/", lambda request, slug: taps.preview(request, position_of(request, slug))),
]
