"""A match's chat: its own page, which is also the way without JavaScript, and the panel's requests."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts.decorators import SignedInRequest, person_required
from config.http.parsing import row_id
from config.http.redirects import go_back
from config.refusals import Refusal
from games.chat import access, panel, reading, writing
from games.models import Match


def _own_match(request: HttpRequest, match_id: int) -> Match:
    match = get_object_or_404(Match.objects.defer("snapshot"), pk=match_id)
    if match.seat_of(request.user) is None:
        raise Http404
    return match


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@person_required
def chat(request: SignedInRequest, match_id: int) -> HttpResponse:
    match = _own_match(request, match_id)
    if request.method == "POST":
        return _say(request, match)
    room = access.room_for(match, request.user)
    if room is None:
        return render(request, "chat/page.html", {"match": match}, status=403)
    context = panel.context(room, row_id(request.GET.get("before", "")))
    reading.mark_read(room, context["page"].last_id)
    return render(request, "chat/page.html", context)


def _say(request: SignedInRequest, match: Match) -> HttpResponse:
    text = request.POST.get("text", "")
    in_background = "HX-Request" in request.headers
    try:
        message = writing.say(match, request.user, text)
    except Refusal as refusal:
        if in_background:
            return refusal.as_text()
        room = access.room_for(match, request.user)
        context = panel.context(room) if room else {"match": match}
        return refusal.apply_to(
            render(request, "chat/page.html", {**context, "draft": text, "error": refusal.message})
        )
    reading.mark_read(access.require_room(match, request.user), message.pk)
    return HttpResponse(status=204) if in_background else go_back(request, f"{match.get_absolute_url()}#chat")


@require_POST
def refresh(request: HttpRequest, match_id: int) -> HttpResponse:
    """The panel says how far it has been read and what it shows, and gets the messages if they differ."""
    room = access.room_for(_own_match(request, match_id), request.user)
    if room is None:
        return HttpResponse(status=204)
    if read := row_id(request.POST.get("read", "")):
        reading.mark_read(room, read)
    context = panel.context(room)
    if context["version"] == request.POST.get("version"):
        return HttpResponse(status=204)
    return render(request, "chat/messages.html", context)
