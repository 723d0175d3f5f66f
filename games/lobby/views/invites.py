"""Invite links.

Opening one only shows the table: chat apps fetch links to preview them, and any web page can make a browser
fetch one. Taking a seat needs a POST from this site: the table's form, or the sign-up form that leads back
to the link.
"""

from django.db import transaction
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts import guests
from accounts.decorators import SignedInRequest
from accounts.models import User
from config.display.choices import use_language_unless_asked
from config.refusals import Invalid, Refusal
from games import plain_text
from games.lobby import invitations
from games.models import Match, Status
from games.models.seat import MAX_NICKNAME_LENGTH

from . import seats
from .table import table_page


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def invite(request: SignedInRequest, token: str) -> HttpResponse:
    match = Match.objects.filter(invite=token, challenge=False, group=None).first()
    is_person = request.user.is_authenticated and not request.user.is_guest
    fields = invitations.pop(request, request.path) if is_person else None
    if request.method == "POST":
        fields = invitations.posted_fields(request)
    if match and match.seat_of(request.user):
        return redirect(match)
    if match and match.host:
        use_language_unless_asked(request, match.host.mail_language)
    if match is None or match.status != Status.OPEN:
        context = {"match": match, "may_watch": match and match.started_at and not match.private}
        return render(request, "lobby/invite_gone.html", context, status=200 if match else 404)
    if fields is None:
        return table_page(request, match, token)
    if not is_person and ("name" not in request.POST or "log_in" in request.POST):
        return invitations.send_for_an_account(request)
    try:
        if is_person:
            return seats.take_seat(request.user, match.pk, fields, token)
        return _take_seat_as_guest(request, match, fields)
    except Refusal as refusal:
        seats.show_refusal(request, refusal)
        # Drawn again and not redirected, to keep the typed name.
        return refusal.apply_to(table_page(request, Match.objects.get(pk=match.pk), token))


def _take_seat_as_guest(
    request: SignedInRequest, match: Match, fields: invitations.JoinFields
) -> HttpResponse:
    """A refusal leaves no guest behind, and changes no name."""
    with transaction.atomic():
        guest = User.objects.locked(request.user.pk) if request.user.pk else guests.new_guest(request)
        if guest.is_guest:
            guest.first_name = _checked_name(request.POST["name"])
            guest.save(update_fields=["first_name"])
        response = seats.take_seat(guest, match.pk, fields, match.invite)
    if not request.user.is_authenticated:
        guests.log_in(request, guest)
    return response


def _checked_name(typed: str) -> str:
    name = plain_text.one_line(typed)
    if plain_text.is_blank(name):
        raise Invalid("no_name", _("Type what you would like to be called."))
    if len(name) > MAX_NICKNAME_LENGTH:
        raise Invalid(
            "long_name", _("A name has at most %(limit)d characters.") % {"limit": MAX_NICKNAME_LENGTH}
        )
    return name
