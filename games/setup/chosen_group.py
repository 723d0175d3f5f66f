"""The group that a form for a table or a tournament was opened from."""

from django.http import Http404

from accounts.decorators import SignedInRequest
from config.http.parsing import row_id
from games import permissions
from games.models import Group


def of(request: SignedInRequest) -> Group | None:
    """The one that `?group=` names. A child who names none gets their first."""
    if "group" not in request.GET and not request.user.is_child:
        return None
    own = Group.objects.filter(pk__in=permissions.group_ids(request.user)).order_by("pk")
    group = (own.filter(pk=row_id(request.GET["group"]) or 0) if "group" in request.GET else own).first()
    if group is None:
        raise Http404
    return group
