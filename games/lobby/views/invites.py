"""Invite links.

Opening one only shows the table: chat apps fetch links to preview them, and any web page can make a browser
fetch one. Taking a seat needs a POST from this site: the table's form, or the sign-up form that leads back
to the link. A visitor's choices are kept in their session until they return with an account.
"""

from django.contrib.auth.views import redirect_to_login
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.decorators import SignedInRequest
from config.refusals import Refusal
from games.lobby import invitations
from games.models import Match, Status

from . import seats
from .table import table_page


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def invite(request: SignedInRequest, token: str) -> HttpResponse:
    match = Match.objects.filter(invite=token, challenge=False, group=None).first()
    is_person = request.user.is_authenticated and not request.user.is_guest
    fields = invitations.pop(request, token) if is_person else None
    if request.method == "POST":
        fields = seats.join_fields(request)
    if match and match.seat_of(request.user):
        return redirect(match)
    if match is None or match.status != Status.OPEN:
        context = {"match": match, "may_watch": match and match.started_at and not match.private}
        return render(request, "lobby/invite_gone.html", context, status=200 if match else 404)
    if fields is None:
        return table_page(request, match, token)
    if not is_person:
        invitations.remember(request, token, fields)
        auth_page = "account_login" if "log_in" in request.POST else "account_signup"
        return redirect_to_login(request.path, auth_page)
    try:
        return seats.take_seat(request, match.pk, fields, token)
    except Refusal as refusal:
        seats.show_refusal(request, refusal)
        return redirect("invite", token)
