"""The list of one's groups, a group's own page, and joining by its link."""

from datetime import timedelta

from django.contrib import messages
from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe
from django_htmx.http import HttpResponseClientRefresh

from accounts.decorators import SignedInRequest, person_required
from config.display.choices import use_language_unless_asked
from config.forms.handling import handle, posted
from config.http.parsing import row_id
from config.refusals import Refusal
from games import catalog, permissions
from games.groups import leading, membership, playing, tournament_now
from games.groups.forms import NewGroupForm, TournamentNowForm
from games.groups.pages import member_view, show
from games.live import online
from games.models import Group, Member
from games.tournaments import rounds

POLL_SECONDS = 5
MAX_BOARDS = 12


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@person_required
def index(request: SignedInRequest) -> HttpResponse:
    """A child who is in one group goes straight to it."""
    own = list(request.user.memberships.select_related("group").order_by("group"))
    if request.user.is_child and len(own) == 1 and request.method != "POST":
        return redirect(own[0].group)
    form = NewGroupForm(posted(request))
    return handle(
        form,
        lambda: redirect(leading.create(request.user, form.cleaned_data["name"])),
        lambda: render(request, "groups/index.html", {"memberships": own, "form": form}),
    )


@require_safe
def group_page(request: HttpRequest, group_id: int) -> HttpResponse:
    """Its script asks again with the `version` shown."""
    if "HX-Request" in request.headers and not permissions.is_member(request.user, group_id):
        return HttpResponseClientRefresh()
    return _group_page(request, group_id)


@member_view
def _group_page(request: SignedInRequest, member: Member) -> HttpResponse:
    group = member.group
    offers = playing.offers(request.user, group)
    version = offers.version(group)
    if "HX-Request" in request.headers and request.GET.get("version") == version:
        return HttpResponse(status=204)
    return show(
        request,
        member,
        "groups/play.html#offers" if "HX-Request" in request.headers else "groups/play.html",
        offers=offers,
        tournament_form=TournamentNowForm(),
        version=version,
        usual=group.usual_by_game(),
        boards=MAX_BOARDS,
        poll_seconds=POLL_SECONDS,
    )


@member_view
def challenge(request: SignedInRequest, member: Member, game: str) -> HttpResponse:
    if game not in catalog.GAMES:
        raise Http404
    if request.method != "POST":  # Back from logging in.
        return redirect(member.group)
    opponent_id, word = row_id(request.POST.get("opponent", "")) or 0, request.POST.get("word", "")
    return redirect(playing.challenge(request.user, member.group, opponent_id, game, word))


@member_view
def start_tournament(request: SignedInRequest, member: Member) -> HttpResponse:
    form = TournamentNowForm(posted(request))
    if not form.is_valid():  # Also a GET, back from logging in.
        return redirect(member.group)
    game, minutes, plays = (form.cleaned_data[name] for name in ("game", "minutes", "plays"))
    tournament = tournament_now.start(
        request.user, member.group, game, timedelta(minutes=minutes), plays=plays
    )
    online.report([request.user.pk])
    rounds.advance_in_request(tournament.pk, at_once=True)
    return redirect(tournament)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
def invite(request: HttpRequest, token: str) -> HttpResponse:
    """Opening the link only shows the group's name and leaders. Joining needs the button."""
    group, user = Group.objects.filter(invite=token, is_closed=False).first(), request.user
    if group is None:
        return render(request, "groups/invite.html", status=404)
    if permissions.is_member(user, group.pk):
        return redirect(group)
    if request.method != "POST":
        for leader in group.leaders[:1]:
            use_language_unless_asked(request, leader.mail_language)
        return render(request, "groups/invite.html", {"group": group})
    if not user.is_authenticated or user.is_guest:
        return redirect_to_login(request.path)
    try:
        membership.join(user, group.pk, token)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return redirect(request.path)
    return redirect(group)
