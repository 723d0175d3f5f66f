"""The leaders' table of children, and the two ways in which a child gets into it."""

from django.http import HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from accounts import reauthentication
from accounts.decorators import SignedInRequest
from config.forms.handling import handle, posted
from config.http.parsing import row_id
from config.refusals import Conflict, Refusal
from games import plain_text
from games.children import care, conversion, name_lists, overview, printing, sessions
from games.children.forms import ListForm, PutInCareForm
from games.groups.pages import leader_view, member_view, show
from games.models import Member


@leader_view
def table(request: SignedInRequest, member: Member) -> HttpResponse:
    """A POST only shows how the pasted list was understood."""
    form = ListForm(posted(request))

    def check() -> HttpResponse:
        pasted = form.cleaned_data["names"]
        reading = name_lists.read(pasted, row_id(request.POST.get("column", "")))
        care.check_number(reading.names)
        return _check_page(request, member, reading.names, columns=reading.columns, pasted=pasted)

    def page() -> HttpResponse:
        rows, steps = overview.rows(member.group), len(overview.lesson_steps())
        return show(request, member, "children/table.html", form=form, rows=rows, steps=steps)

    return handle(form, check, page)


@leader_view
def add(request: SignedInRequest, member: Member) -> HttpResponse:
    if request.method != "POST":
        return redirect("children", member.group_id)
    typed = map(plain_text.one_line, request.POST.getlist("name"))
    names = [name for name in typed if not plain_text.is_blank(name)]
    newcomers = member.group.members.filter(pk__gt=row_id(request.POST.get("last_member", "")) or 0)
    try:
        if newcomers.filter(user__first_name__in=names).exists():  # As when the page of cards is reloaded.
            raise Conflict("already_added", _("These children were added after you checked this list."))
        return printing.cards_page(request, member.group, care.add(request.user, member.group_id, names))
    except Refusal as refusal:
        return refusal.apply_to(_check_page(request, member, names or [""], refusal=refusal.message))


def _check_page(
    request: SignedInRequest, member: Member, names: list[str], **context: object
) -> HttpResponse:
    members = list(member.group.members.select_related("user").order_by("pk"))
    present = {each.user.known_name.casefold() for each in members}
    folded = [name.casefold() for name in names]
    rows = [(name, key in present, folded.count(key) > 1) for name, key in zip(names, folded, strict=True)]
    return show(request, member, "children/check.html", rows=rows, last_member=members[-1].pk, **context)


@leader_view
def replace_all_cards(request: SignedInRequest, member: Member) -> HttpResponse:
    if request.method != "POST":
        return redirect("children", member.group_id)
    ids = list(member.group.members.filter(in_care=True).values_list("user", flat=True))
    return printing.cards_page(request, member.group, care.replace_cards(request.user, member.group_id, ids))


@member_view
def put_in_care(request: SignedInRequest, member: Member) -> HttpResponse:
    conversion.check_may_be_put_in_care(request.user)
    reauthentication.require_unless_password(request)
    form = PutInCareForm(posted(request), user=request.user)

    def save() -> HttpResponse:
        card = conversion.put_in_care(request.user, member.group_id, form.cleaned_data["first_name"])
        sessions.log_in(request, card.child)
        return printing.cards_page(request, member.group, [card])

    return handle(form, save, lambda: show(request, member, "children/put_in_care.html", form=form))
