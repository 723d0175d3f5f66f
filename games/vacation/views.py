import math
from datetime import timedelta

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.decorators import SignedInRequest, person_required
from config.refusals import Refusal
from games import wording
from games.wording.durations import minutes_in_words

from . import vacation

MAX_PAST_VACATIONS = 10


@person_required
def vacation_page(request: SignedInRequest) -> HttpResponse:
    user, error, status = request.user, "", 200
    if request.method == "POST":
        try:
            _start_or_end(request)
            return redirect("vacation")
        except Refusal as refusal:
            error, status = str(refusal), refusal.status
    left = vacation.remaining(user)
    context = {
        "error": error,
        "left": _in_words(left),
        "may_start": left >= vacation.MIN_LENGTH,
        "max_days": math.ceil(left / timedelta(days=1)),
        "allowance": vacation.ALLOWANCE.days,
        "past": list(user.vacations.filter(over=True).order_by("-started_at", "-pk")[:MAX_PAST_VACATIONS]),
    }
    return render(request, "vacation/vacation.html", context, status=status)


def _in_words(left: timedelta) -> str:
    """To the nearest hour, so that a minute away does not seem to cost a day."""
    days, hours = divmod(round(left / timedelta(hours=1)), 24)
    parts = [minutes_in_words(minutes) for minutes in (days * 24 * 60, hours * 60) if minutes]
    return wording.all_of(parts) if left >= vacation.MIN_LENGTH else ""


def _start_or_end(request: SignedInRequest) -> None:
    if "end" in request.POST:
        vacation.end(request.user)
        messages.success(request, _("Welcome back! Your clocks are running again."))
        return
    text = request.POST.get("days", "").strip()
    # What is not a number gets the same answer as a number out of range.
    days = int(text) if text.isdecimal() and len(text) < 5 else 0
    vacation.start(request.user, days if text else None)
