import re

from django.http import HttpRequest, HttpResponseRedirect
from django.shortcuts import resolve_url
from django.utils.http import url_has_allowed_host_and_scheme


def go_back(request: HttpRequest, otherwise: str) -> HttpResponseRedirect:
    """Redirect to the form's `next`, if that is a page of this site."""
    target = request.POST.get("next", "")
    return HttpResponseRedirect(target if _is_ours(target) else resolve_url(otherwise))


def current_page(request: HttpRequest) -> str:
    """The page to come back to. For a form, whose address may show nothing, that is the page that held it."""
    sender = re.sub(r"^https?://[^/]*", "", request.headers.get("Referer", ""))
    return sender if request.method == "POST" and _is_ours(sender) else request.get_full_path()


def _is_ours(target: str) -> bool:
    return target.startswith("/") and target.isprintable() and url_has_allowed_host_and_scheme(target, None)
