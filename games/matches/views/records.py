"""A match's record, and the proof of its dice."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from config.refusals import Conflict
from games import wording
from games.matches import records
from games.matches.visibility import match_view
from games.models import Match
from games.records.writer import write


@match_view
def download(request: HttpRequest, match: Match) -> HttpResponse:
    try:
        record = records.record_of(match)
    except Conflict as refusal:
        context = {"match": match, "message": refusal.message}
        return render(request, "matches/records/not_yet.html", context, status=refusal.status)
    response = HttpResponse(write(record), content_type="text/plain; charset=utf-8")
    response["Content-Disposition"] = content_disposition_header(True, f"{match.game}-{match.pk}.txt") or ""
    return response


@require_safe
def about_dice(request: HttpRequest) -> HttpResponse:
    return render(request, "matches/records/dice.html")


@match_view
def match_dice(request: HttpRequest, match: Match) -> HttpResponse:
    shown = records.seats_with_shown_words(match, match.seat_of(request.user))
    context = {
        "match": match,
        "seed": match.seed if match.shows_secrets else None,
        "check": records.check_dice(match),
        "words": [
            {"seat": seat, "colour": wording.colour_name(seat.colour), "shown": seat in shown}
            for seat in match.seating
            if seat.word
        ],
    }
    return render(request, "matches/records/match_dice.html", context)
