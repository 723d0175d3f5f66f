"""The pages that only leaders have."""

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts.decorators import SignedInRequest
from config.forms.handling import handle, posted
from config.http.paging import newest_rows
from config.http.parsing import row_id
from games import catalog
from games.chat.models import Message
from games.groups import leading
from games.groups.forms import SettingsForm, UsualForm
from games.groups.pages import leader_view, show
from games.lobby import listings
from games.models import Group, Member

MESSAGES_PER_PAGE = 100


@leader_view
def settings(request: SignedInRequest, member: Member) -> HttpResponse:
    # A copy, since a form writes even refused values to its instance.
    form = SettingsForm(posted(request), Group.objects.get(pk=member.group_id))

    def save() -> HttpResponse:
        leading.change(
            request.user, member.group_id, {name: form.cleaned_data[name] for name in form.changed_data}
        )
        messages.success(request, _("The group’s settings are saved."))
        return redirect(member.group)

    usual = member.group.usual_by_game()
    return handle(form, save, lambda: show(request, member, "groups/settings.html", form=form, usual=usual))


@leader_view
def usual(request: SignedInRequest, member: Member, game: str) -> HttpResponse:
    if game not in catalog.GAMES:
        raise Http404
    form = UsualForm(posted(request), initial={"game": game}, group=member.group)

    def save() -> HttpResponse:
        leading.set_usual(request.user, member.group_id, form.terms_by_players())
        messages.success(request, _("The group’s settings are saved."))
        return redirect("group_settings", member.group_id)

    return handle(
        form, save, lambda: show(request, member, "groups/usual.html", form=form, game=catalog.GAMES[game])
    )


@leader_view
def close(request: SignedInRequest, member: Member) -> HttpResponse:
    if request.method != "POST":
        return show(
            request, member, "groups/close.html", children=member.group.members.filter(in_care=True).count()
        )
    leading.close(request.user, member.group_id)
    messages.success(request, _("The group is closed."))
    return redirect("groups")


@leader_view
def chat(request: SignedInRequest, member: Member) -> HttpResponse:
    """What was written in children's matches, the latest first. `match` keeps to one of them."""
    written = Message.objects.filter(match__group=member.group, for_leaders=True).select_related(
        "author", "match"
    )
    if match_id := row_id(request.GET.get("match", "")):
        written = written.filter(match=match_id)
    rows, older = newest_rows(written, MESSAGES_PER_PAGE, row_id(request.GET.get("before", "")))
    listings.fetch_seats([message.match for message in rows])
    return show(request, member, "groups/chat.html", written=rows, older=older, one_match=bool(match_id))
