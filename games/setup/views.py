from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from .forms import HouseRulesForm


@require_safe
def check_dice(request: HttpRequest) -> HttpResponse:
    """What a form says about the faces in the query, while they are being chosen."""
    sent = (choice for choice in HouseRulesForm(request.GET).dice_choices() if choice.name in request.GET)
    return render(request, "setup/dice_verdict.html", {"choice": next(sent, None)})
