"""Finding the tournament that a request is about."""

from django.http import HttpRequest

from config.http.links import link_to_share
from config.http.visibility import not_found
from config.models import SiteSettings
from games import permissions
from games.tournaments.models import Tournament


def invite_in(request: HttpRequest) -> str:
    return request.GET.get("invite", "")


def visible(request: HttpRequest, tournament_id: int) -> Tournament:
    tournament = Tournament.objects.filter(pk=tournament_id).first()
    if tournament is None or not tournament.visible_to(request.user, invite_in(request)):
        not_found(request)
    return tournament


def link_for(request: HttpRequest, tournament: Tournament) -> str:
    """The one to pass on, which is its series' while that lasts. Nothing for a moderator who only looks."""
    if not tournament.admits(request.user, invite_in(request)):
        return ""
    series = tournament.lasting_series
    query = (
        f"?invite={tournament.invite}" if invites_newcomers(request, tournament) else tournament.invite_query
    )
    return link_to_share(request, (series or tournament).get_absolute_url() + query)


def invites_newcomers(request: HttpRequest, tournament: Tournament) -> bool:
    """Whether this viewer's link lets people sign up. Anyone can read a public tournament's page."""
    if tournament.group_id or not tournament.takes_entries:
        return False
    is_trusted = (
        tournament.private
        or permissions.is_right_invite(invite_in(request), tournament.invite)
        or tournament.organiser_id == request.user.pk
    )
    return is_trusted and SiteSettings.cached().signups == SiteSettings.Signups.INVITATION
