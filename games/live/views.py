"""Polling, for a page whose socket does not work. It returns the frames that the socket would have sent."""

from django.http import HttpRequest, JsonResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import outsiders
from config.http.parsing import row_id
from games import permissions
from games.fragments.match import MatchBoards
from games.live import frames, online, presence, reads, restores, stamps
from games.models import Match


@require_safe
@never_cache
def poll(request: HttpRequest) -> JsonResponse:
    is_current = request.GET.get("stamp") == stamps.stamp_for(request.user)
    boards = _match_frames(request) if is_current and not outsiders.is_shut_out(request.user) else None
    if boards is None:
        # A page that cannot reload yet still clears the count on the app's icon.
        ended = [] if request.user.is_authenticated else [frames.signal("logged_out")]
        reason = frames.RESTORED if restores.is_from_earlier_generation(request) else frames.OUTDATED
        return JsonResponse([*ended, reason], safe=False)
    found = [frames.heartbeat(), *boards]
    if user_id := request.user.pk:
        found.append(frames.waiting(reads.waiting_counts([user_id])[user_id]))
        online.report([user_id])
        found += _presence_frames(request, user_id)
    return JsonResponse(found, safe=False)


def _match_frames(request: HttpRequest) -> list[str] | None:
    """What brings the page's match up to date, or None if only a reload can."""
    match_id, shown = (row_id(request.GET.get(name, "")) for name in ("match", "revision"))
    if match_id is None or shown is None:
        return []
    match = Match.find(match_id)
    # A page is ahead of its match only after a restore that went unnoticed, such as a disk's snapshot.
    if match is None or not permissions.may_see_match(request.user, match) or shown > match.revision:
        return None
    if shown == match.revision:
        return []
    frame = frames.for_seat(MatchBoards(match), match.colour_of(request.user))
    return [frame] if frame else None


def _presence_frames(request: HttpRequest, user_id: int) -> list[str]:
    match_id, looking = row_id(request.GET.get("match", "")), request.GET.get("looking")
    if match_id and looking == "true":
        return [frames.present(presence.report_looking(match_id, user_id, "poll"))]
    if match_id and looking == "false":
        presence.report_leaving(match_id, user_id, "poll")
    return []
