"""One child's page, for the leaders who look after the account."""

from django.contrib import messages
from django.forms import Form
from django.http import HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.decorators import SignedInRequest
from config.forms.handling import handle, posted
from config.http.links import link_to_share, qr_data_url
from games.children import care, conversion, printing
from games.children.forms import NameForm, OtherGroupForm
from games.groups.pages import leader_view, show
from games.models import Member
from games.personal_data import data_export


@leader_view
def child_page(request: SignedInRequest, member: Member, user_id: int) -> HttpResponse:
    """A POST renames the child."""
    child = care.child_of(request.user, member.group_id, user_id)
    form = NameForm(posted(request), initial={"first_name": child.first_name})

    def save() -> HttpResponse:
        care.rename(request.user, member.group_id, user_id, form.cleaned_data["first_name"])
        messages.success(request, _("The name is changed. The card still works."))
        return redirect("children", member.group_id)

    return handle(form, save, lambda: _page(request, member, user_id, name_form=form))


@leader_view
def put_in_group(request: SignedInRequest, member: Member, user_id: int) -> HttpResponse:
    form = OtherGroupForm(posted(request), request.user, member.group)

    def save() -> HttpResponse:
        other = form.cleaned_data["group"]
        care.put_in_group(request.user, member.group_id, user_id, other, move=form.cleaned_data["move"])
        messages.success(request, _("The child is now in %(group)s.") % {"group": other.title})
        return redirect("children", member.group_id)

    return handle(form, save, lambda: _page(request, member, user_id, group_form=form))


@leader_view
def take_out_of_group(request: SignedInRequest, member: Member, user_id: int, other_id: int) -> HttpResponse:
    if request.method == "POST":
        care.take_out_of_group(request.user, member.group_id, user_id, other_id)
    return redirect("child", member.group_id, user_id)


@leader_view
def replace_card(request: SignedInRequest, member: Member, user_id: int) -> HttpResponse:
    if request.method != "POST":
        return redirect("child", member.group_id, user_id)
    return printing.cards_page(
        request, member.group, care.replace_cards(request.user, member.group_id, [user_id])
    )


@leader_view
def download(request: SignedInRequest, member: Member, user_id: int) -> HttpResponse:
    return data_export.download(care.child_of(request.user, member.group_id, user_id), request.user)


@leader_view
def hand_over_link(request: SignedInRequest, member: Member, user_id: int) -> HttpResponse:
    token = conversion.hand_over_token(request.user, member.group_id, user_id)
    link = link_to_share(request, reverse("hand_over", args=[token]))
    child = care.child_of(request.user, member.group_id, user_id)
    context = {
        "child": child,
        "link": link,
        "qr": qr_data_url(link),
        "days": conversion.HAND_OVER_LIFETIME.days,
    }
    return show(request, member, "children/hand_over_link.html", **context)


@leader_view
def delete(request: SignedInRequest, member: Member, user_id: int) -> HttpResponse:
    if request.method != "POST":
        return redirect("child", member.group_id, user_id)
    care.delete(request.user, member.group_id, user_id)
    messages.success(request, _("The account is deleted."))
    return redirect("children", member.group_id)


def _page(request: SignedInRequest, member: Member, user_id: int, **forms: Form) -> HttpResponse:
    child = care.child_of(request.user, member.group_id, user_id)
    blank = {
        "name_form": NameForm(initial={"first_name": child.first_name}),
        "group_form": OtherGroupForm(None, request.user, member.group),
    }
    others = child.memberships.filter(in_care=False).select_related("group").order_by("group")
    return show(request, member, "children/child.html", child=child, others=others, **blank | forms)
