"""Downloading your data, and deleting your account."""

from django.contrib import auth, messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from accounts import reauthentication
from accounts.decorators import SignedInRequest, player_required
from accounts.forms.auth import ProofForm
from config.forms.handling import posted
from config.refusals import Refusal
from games.groups import membership
from games.models import Seat, Status

from . import account_deletion, data_export, old_guests


@player_required
@require_safe
def overview(request: SignedInRequest) -> HttpResponse:
    return render(request, "personal_data/overview.html")


@player_required
@never_cache
@require_safe
def download(request: SignedInRequest) -> HttpResponse:
    try:
        return data_export.download(request.user)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return refusal.apply_to(render(request, "personal_data/overview.html"))


@player_required
@require_http_methods(["GET", "HEAD", "POST"])
def delete(request: SignedInRequest) -> HttpResponse:
    try:
        return _delete(request)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return refusal.apply_to(render(request, "personal_data/overview.html"))


def _delete(request: SignedInRequest) -> HttpResponse:
    membership.check_may_leave_all(request.user)
    if not request.user.is_guest:  # Their session is all that a guest can show.
        reauthentication.require_unless_password(request)
    form = ProofForm(posted(request), user=request.user)
    if not form.is_valid():
        running = Seat.objects.filter(user=request.user, left="", match__status=Status.ACTIVE).count()
        return render(request, "personal_data/delete.html", {"form": form, "running": running})
    if request.user.is_guest:
        old_guests.delete_guest(request.user.pk)
    else:
        account_deletion.delete_account(request.user)
    auth.logout(request)
    messages.success(request, _("Your account is deleted. Thank you for playing."))
    return redirect("/")
