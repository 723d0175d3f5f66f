from django.http import HttpRequest, HttpResponseRedirect
from django.shortcuts import resolve_url
from django.utils.http import url_has_allowed_host_and_scheme


def go_back(request: HttpRequest, otherwise: str) -> HttpResponseRedirect:
    """Redirect to the form's `next`, if that is a page of this site."""
    target = request.POST.get("next", "")
    ours = target.startswith("/") and target.isprintable() and url_has_allowed_host_and_scheme(target, None)
    return HttpResponseRedirect(target if ours else resolve_url(otherwise))
