"""Logging in on another device: the page with the QR code, and the page that it opens."""

from allauth.account.internal.flows.login import perform_login
from allauth.account.models import Login
from django.contrib import auth, messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods

from accounts import device_links
from accounts.decorators import SignedInRequest
from config import rate_limits
from config.http.links import link_to_share, qr_data_url
from config.refusals import Refusal

MAX_OPENINGS_PER_MINUTE = 120
"""For each network address."""


@login_required
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def show(request: SignedInRequest) -> HttpResponse:
    template = "account/other_device/show.html"
    if request.method != "POST":
        return render(request, template)
    try:
        token = device_links.create(request.user, request.session.session_key or "")
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return refusal.apply_to(render(request, template))
    link = link_to_share(request, reverse("other_device_login", args=[token]))
    context = {"link": link, "qr_code": qr_data_url(link), "seconds": device_links.LIFETIME.seconds}
    # Shown in this reply, not after a redirect, so that it is never kept in a cookie or session.
    return render(request, template, context)


@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def log_in(request: HttpRequest, token: str) -> HttpResponse:
    """Opening it only shows a button: scanners and chat apps fetch links without being asked."""
    template = "account/other_device/log_in.html"
    try:
        rate_limits.enforce_per_address(request, "device-link-opened", MAX_OPENINGS_PER_MINUTE)
        owner = device_links.owner(token)
        if request.method != "POST":
            return render(request, template, {"owner": owner})
        if request.user == owner:
            return redirect("home")
        owner = device_links.use(token)
    except Refusal as refusal:
        return refusal.apply_to(render(request, template, {"refusal": refusal.message}))
    if request.user.is_authenticated and request.user.is_guest:
        request.guest = request.user  # type: ignore[attr-defined]
    elif request.user.is_authenticated:
        auth.logout(request)
    # allauth asks for the two-factor code. Nothing is recorded that would count as a reauthentication.
    return perform_login(request, Login(user=owner))
