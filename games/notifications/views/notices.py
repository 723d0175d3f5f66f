"""The list of notices, the header's count, and unsubscribing from mail."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST, require_safe

from accounts.decorators import SignedInRequest, player_required
from accounts.models import User
from config.http.paging import newest_rows
from config.http.parsing import row_id
from games.live import presence
from games.notifications import calls, inbox, outbox, texts
from games.notifications.mail import unsubscribing

PAGE_SIZE = 30


@require_safe
@never_cache
@player_required
def notices(request: SignedInRequest) -> HttpResponse:
    before = row_id(request.GET.get("before", ""))
    shown, older = newest_rows(inbox.notices_of(request.user), PAGE_SIZE, before)
    # A live match's notice stays unread, so that its banner shows until the match is opened.
    inbox.mark_read(request.user, [n.pk for n in shown if not n.read and n.kind != outbox.Kind.LIVE_STARTED])
    context = {
        "notices": [(notice, texts.words(notice)) for notice in shown],
        "before": before,
        "older": older,
    }
    return render(request, "notifications/list.html", context)


@require_POST
def count(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return HttpResponse(status=204)
    watching, touched = (row_id(request.POST.get(name, "")) for name in ("watching", "touched"))
    if watching and touched is not None:
        presence.note_touch(watching, request.user.pk)
    has_seen_it = bool(
        watching and touched is not None and inbox.mark_touched(request.user, watching, touched)
    )
    unread = inbox.unread(request.user, watching, has_seen_it=has_seen_it)
    context = {"unread": unread, "calls": calls.of(request.user, watching), "refreshing": True}
    return render(request, "notifications/count.html", context)


@require_http_methods(["GET", "HEAD", "POST"])
@never_cache
@csrf_exempt  # Mail programs post here by themselves (RFC 8058). The signed token is the proof.
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    recipient = unsubscribing.user_for(token)
    if recipient and request.method == "POST":
        unsubscribing.unsubscribe(recipient)
    context = {"recipient": recipient, "done": recipient and recipient.mail == User.Mail.OFF}
    return render(request, "notifications/unsubscribe.html", context, status=200 if recipient else 404)
