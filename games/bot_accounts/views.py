from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts import bot_mark
from accounts.decorators import SignedInRequest, person_required
from config.forms.handling import posted
from config.refusals import Refusal

from . import labels
from .forms import DeclarationForm


@person_required
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def declare(request: SignedInRequest) -> HttpResponse:
    if request.user.is_bot:
        return redirect("api_tokens")
    form = DeclarationForm(posted(request))
    if form.is_valid():
        try:
            labels.declare(request.user)
        except Refusal as refusal:
            return refusal.apply_to(_page(request, form, refusal))
        messages.success(request, _("This account is now a bot."))
        return redirect("api_tokens")
    return _page(request, form, labels.refusal_to_label(request.user))


def _page(request: SignedInRequest, form: DeclarationForm, refusal: Refusal | None) -> HttpResponse:
    context = {"form": form, "refusal": refusal, "marked_name": bot_mark.add(request.user.username)}
    return render(request, "bot_accounts/declare.html", context)
