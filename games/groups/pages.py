"""What the pages about a group share."""

import functools
from collections.abc import Callable
from typing import Any

from django.contrib import messages
from django.http import Http404, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts.decorators import SignedInRequest, person_required
from config.refusals import Refusal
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
