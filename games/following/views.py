"""The page of those whom a player follows, and the names that complete a field."""

from django.http import HttpResponse, JsonResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from accounts import names
from accounts.decorators import SignedInRequest, person_required
from config.refusals import Refusal

from . import follows


@never_cache
@person_required
def following(request: SignedInRequest) -> HttpResponse:
    """A POST follows `name`, or with `stop` unfollows them. With `profile`, it leads back there."""
    if request.headers.get("HX-Target") == "online":
        return render(request, "following/online.html#online")
    if request.method != "POST":
        part = "#list" if request.headers.get("HX-Request") else ""
        return render(request, f"following/page.html{part}", {"followed": follows.followed(request.user)})
    name = request.POST.get("name", "")
    try:
        if "stop" in request.POST:
            follows.unfollow(request.user, names.find_user(name))
        else:
            follows.follow(request.user, name)
    except Refusal as refusal:
        context = {"followed": follows.followed(request.user), "name": name, "refusal": refusal.message}
        return render(request, "following/page.html", context, status=422)
    player = names.find_user(name) if "profile" in request.POST else None
    return redirect(reverse("profile", args=[player.username]) if player else "following")


@require_safe
@never_cache
@person_required
def complete_name(request: SignedInRequest) -> HttpResponse:
    return JsonResponse({"names": follows.complete(request.user, request.GET.get("q", "").strip()[:150])})
