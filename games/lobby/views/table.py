"""The page of a table that has not started."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_safe
from django_htmx.http import HttpResponseClientRedirect

from config.http.links import link_to_share, qr_data_url
from config.models import SiteSettings
from games import permissions, wording
from games.lobby import listings
from games.matches.visibility import visible_match
from games.models import Match, Status
from games.models.bot_names import BOT_NAMES
from games.models.seat import MAX_NICKNAME_LENGTH
from games.ratings import farming
from games.services.lobby import admission, seating


def table_page(request: HttpRequest, match: Match, invite: str = "") -> HttpResponse:
    """For a viewer who may see the table, or who came by its `invite`."""
    if match.replaced_by:
        return redirect(match.replaced_by)
    return render(request, "lobby/table.html", _context(request, match, invite))


@require_safe
def refresh(request: HttpRequest, match_id: int) -> HttpResponse:
    """The table's fragment, which its page fetches when the socket signals a change."""
    match = visible_match(request, match_id)
    if not request.headers.get("HX-Request"):
        return redirect(match)
    if match.started_at or match.replaced_by_id:
        return HttpResponseClientRedirect(match.get_absolute_url())
    if request.GET.get("revision") == str(match.revision):
        return HttpResponse(status=204)
    return render(request, "lobby/table.html#table", _context(request, match, ""))


def _context(request: HttpRequest, match: Match, invite: str) -> dict[str, Any]:
    user = request.user
    own = match.seat_of(user)
    is_open = match.status == Status.OPEN
    has_place = (
        not own.accepted if own else not match.challenge and permissions.is_admitted(user, match, invite)
    )
    context: dict[str, Any] = {
        "match": match,
        "is_open": is_open,
        "missing": match.players - sum(seat.accepted for seat in match.seating),
        "own": own,
        "is_host": bool(own) and match.host_id == user.pk,
        "may_join": is_open and has_place,
        "may_follow": permissions.may_see_match(user, match),
        "join_url": reverse("invite", args=[invite]) if invite else reverse("table_join", args=[match.pk]),
        "ratings": listings.ratings_at([match]),
        "levels": BOT_NAMES,
    }
    if context["may_join"] and user.is_authenticated:
        context["blocked"] = permissions.refusal_to_join(user, match)
        context["turns_casual"] = seating.turns_casual(match, user)
    if is_open and match.rated and own and own.user:
        groups = farming.joiners_at_daily_limit(match, own.user)
        context["groups_at_daily_limit"] = [
            wording.all_of([player.display_name for player in group]) for group in groups
        ]
    if is_open and own and not match.challenge and not match.group_id:
        link = link_to_share(request, reverse("invite", args=[match.invite]))
        context |= {
            "invite_link": link,
            "qr": qr_data_url(link),
            "needs_account": not _takes_guests(match, match.invite),
        }
    if context["may_join"] and not (user.is_authenticated and user.has_account):
        context |= {"as_guest": _takes_guests(match, invite), "max_name": MAX_NICKNAME_LENGTH}
    return context


def _takes_guests(match: Match, invite: str) -> bool:
    return admission.takes_guests(match, invite) and SiteSettings.load().takes_guests
