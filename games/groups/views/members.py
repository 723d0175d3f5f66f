"""The list of members, with its buttons."""

from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.decorators import SignedInRequest
from config.http.links import link_to_share, qr_data_url
from games.groups import leading, membership
from games.groups.pages import leader_view, member_view, show
from games.models import Member


@member_view
def members(request: SignedInRequest, member: Member) -> HttpResponse:
    rows = {each.user: each for each in member.group.members.select_related("user")}
    listed = sorted((rows[user] for user in membership.by_name(rows)), key=lambda each: not each.is_leader)
    link = (
        link_to_share(request, reverse("group_invite", args=[member.group.invite]))
        if member.is_leader
        else ""
    )
    return show(
        request, member, "groups/members.html", members=listed, link=link, qr=link and qr_data_url(link)
    )


@leader_view
def change_member(request: SignedInRequest, member: Member, user_id: int) -> HttpResponse:
    wish = request.POST.get("wish")
    if wish == "remove" and user_id != request.user.pk:
        membership.remove(request.user, member.group_id, user_id)
        messages.success(
            request, _("They are out of the group. Its link is new, so they cannot come back by it.")
        )
    elif wish in ("leader", "member"):
        membership.set_leader(request.user, member.group_id, user_id, is_leader=wish == "leader")
    return redirect("group_members", member.group_id)


@leader_view
def renew_invite(request: SignedInRequest, member: Member) -> HttpResponse:
    if request.method == "POST":
        leading.renew_invite(request.user, member.group_id)
        messages.success(request, _("The group has a new link. The old one no longer works."))
    return redirect("group_members", member.group_id)


@member_view
def leave(request: SignedInRequest, member: Member) -> HttpResponse:
    if request.method != "POST":
        return redirect("group_members", member.group_id)
    membership.leave(request.user, member.group_id)
    messages.success(request, _("You have left the group."))
    return redirect("groups")
