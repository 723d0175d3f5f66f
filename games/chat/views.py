"""A match's chat page, which works without JavaScript, and the requests of the match page's chat panel."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_POST

from accounts.decorators import SignedInRequest, person_required
from config.http.parsing import row_id
from config.http.redirects import go_back
from config.refusals import Refusal
from games.chat import access, folding, reading, writing
from games.models import Match


def _own_match(request: HttpRequest, match_id: int) -> Match:
    match = get_object_or_404(Match.objects.defer("snapshot"), pk=match_id)
    if match.seat_of(request.user) is None:
        raise Http404
    return match


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@person_required
def chat_page(request: SignedInRequest, match_id: int) -> HttpResponse:
    match = _own_match(request, match_id)
    if request.method == "POST":
        return _post_message(request, match)
    chat = access.chat_for(match, request.user)
    if chat is None:
        return render(request, "chat/page.html", {"match": match}, status=403)
    page = reading.page(chat, row_id(request.GET.get("before", "")))
    reading.mark_read(chat, page.last_id)
    return render(request, "chat/page.html", {"match": match, "page": page})


def _post_message(request: SignedInRequest, match: Match) -> HttpResponse:
    text = request.POST.get("text", "")
    from_script = "HX-Request" in request.headers
    try:
        message = writing.say(match, request.user, text, request.POST.get("phrase", ""))
    except Refusal as refusal:
        if from_script:
            return refusal.as_text()
        chat = access.chat_for(match, request.user)
        context = {"match": match, "page": chat and reading.page(chat), "draft": text, "error": str(refusal)}
        return refusal.apply_to(render(request, "chat/page.html", context))
    reading.mark_read(access.require_chat(match, request.user), message.pk)
    return HttpResponse(status=204) if from_script else go_back(request, f"{match.get_absolute_url()}#chat")


@require_POST
def refresh(request: HttpRequest, match_id: int) -> HttpResponse:
    """Marks messages as read up to `read`, and the author of the message `unfold` as one to show.

    Returns the messages unless `version` is still current.
    """
    chat = access.chat_for(_own_match(request, match_id), request.user)
    if chat is None:
        return HttpResponse(status=204)
    if read := row_id(request.POST.get("read", "")):
        reading.mark_read(chat, read)
    if opened := row_id(request.POST.get("unfold", "")):
        folding.unfold_message(chat, opened)
    page = reading.page(chat)
    if page.version == request.POST.get("version"):
        return HttpResponse(status=204)
    return render(request, "chat/messages.html", {"match": chat.match, "page": page})
