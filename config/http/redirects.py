import re

from django.http import HttpRequest, HttpResponseRedirect
from django.shortcuts import resolve_url
from django.utils.http import url_has_allowed_host_and_scheme


def go_back(request: HttpRequest, otherwise: str) -> HttpResponseRedirect:
    """Redirect to the form's `next`, if that is a page of this site."""
    target = request.POST.get("next", "")
    return HttpResponseRedirect(target if _is_local_path(target) else resolve_url(otherwise))


def current_page(request: HttpRequest) -> str:
    """The URL to come back to. For a POST, whose own URL may have no page, that is the referring page."""
    referrer = re.sub(r"^https?://[^/]*", "", request.headers.get("Referer", ""))
    return referrer if request.method == "POST" and _is_local_path(referrer) else request.get_full_path()


def page_after_login(request: HttpRequest) -> str:
    """Where this page's links to log in or sign up lead afterwards. The account pages pass theirs on."""
    if request.path.startswith("/accounts/"):
        return request.POST.get("next") or request.GET.get("next", "")
    return current_page(request) if request.path != "/" else ""


def _is_local_path(target: str) -> bool:
    return target.startswith("/") and target.isprintable() and url_has_allowed_host_and_scheme(target, None)
