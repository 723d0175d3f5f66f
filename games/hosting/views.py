"""Downloading the last daily backup."""

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods

from accounts import reauthentication
from accounts.decorators import SignedInRequest
from config.refusals import Refusal

from . import download


@require_http_methods(["GET", "HEAD", "POST"])
def backup(request: SignedInRequest) -> HttpResponse:
    if not request.user.is_superuser:
        raise PermissionDenied
    reauthentication.require(request)
    copy = download.offered()
    is_too_large = copy is not None and copy.size > download.MAX_BYTES
    context = admin.site.each_context(request) | {
        "title": _("Download a backup"),
        "copy": copy,
        "is_too_large": is_too_large,
        "max_bytes": download.MAX_BYTES,
    }
    if request.method != "POST" or copy is None or is_too_large:
        return render(request, "hosting/backup.html", context)
    try:
        content = download.zipped(copy, request.user)
    except Refusal as refusal:
        messages.error(request, str(refusal))
        return refusal.apply_to(render(request, "hosting/backup.html", context))
    headers = {
        "Content-Disposition": f'attachment; filename="tessera-{copy.folder.name}.zip"',
        "Content-Encoding": "identity",  # Or the middleware would compress it again.
    }
    return HttpResponse(content, "application/zip", headers=headers)
