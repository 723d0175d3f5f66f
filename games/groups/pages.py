"""What the pages about a group share."""

import functools
from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.forms import BaseForm
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.decorators import SignedInRequest, person_required
from config.refusals import Invalid, Refusal
from games import permissions
from games.models import Member

View = Callable[..., HttpResponse]


def member_view(view: View) -> View:
    """The view gets the viewer's `Member`. A refusal that it does not handle is shown on the group's page."""

    @require_http_methods(["GET", "HEAD", "POST"])
    @never_cache
    @person_required
    @functools.wraps(view)
    def wrapper(request: SignedInRequest, group_id: int, **arguments: Any) -> HttpResponse:
        try:
            member = permissions.membership(request.user, group_id)
        except Refusal:
            raise Http404 from None
        try:
            return view(request, member, **arguments)
        except Refusal as refusal:
            messages.error(request, str(refusal))
            return redirect(member.group)

    return wrapper


def leader_view(view: View) -> View:
    @member_view
    @functools.wraps(view)
    def wrapper(request: SignedInRequest, member: Member, **arguments: Any) -> HttpResponse:
        permissions.require_leader(member)
        return view(request, member, **arguments)

    return wrapper


def show(request: SignedInRequest, member: Member, template: str, **context: Any) -> HttpResponse:
    return render(request, template, {"member": member, "group": member.group, **context})


def posted(request: HttpRequest) -> Any:
    """A form's data."""
    return request.POST if request.method == "POST" else None


def handle(
    form: BaseForm, save: Callable[[], HttpResponse], page: Callable[[], HttpResponse]
) -> HttpResponse:
    """Save a valid form. Otherwise show its page, with the reason and with what was typed."""
    try:
        if form.is_valid():
            return save()
    except Refusal as refusal:
        form.add_error(None, str(refusal))
        return refusal.apply_to(page())
    response = page()
    response.status_code = Invalid.status if form.is_bound else 200
    return response
