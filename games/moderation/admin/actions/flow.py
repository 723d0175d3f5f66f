"""The steps of every action: give a reason, read the preview, confirm."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from accounts.decorators import SignedInRequest
from config.http.links import link_to_share, qr_data_url
from config.http.parsing import row_id
from config.refusals import Conflict, Refusal
from games.moderation import reports, rights
from games.moderation.models import AuditEntry, Report
from games.moderation.preview import trial

from .base import Action, Row


def run(request: SignedInRequest, kind: type[Action[Row]], subject: Row) -> HttpResponse:
    moderator = request.user
    action = kind(moderator, subject, request.POST if request.method == "POST" else None)
    report = rights.readable_reports(moderator).filter(pk=row_id(request.GET.get("report", "")) or 0).first()
    back = reverse("admin:moderation_report_change", args=[report.pk]) if report else action.back
    if report and report.status == Report.Status.OPEN and kind.upholds(report):
        action.fields["uphold"] = forms.BooleanField(
            label=_("Also uphold the report"),
            help_text=_("Its author learns that you agreed, but is not sent this reason."),
            initial=True,
            required=False,
        )

    def page(status: int = 200, **context: object) -> HttpResponse:
        context |= admin.site.each_context(request) | {"title": kind.title, "action": action, "back": back}
        return render(request, "moderation/admin/action.html", context, status=status)

    confirmed = request.POST.get("confirm", "")
    try:
        own_case = kind.authorise(moderator, subject)
        if not kind.applies_to(subject):
            raise Conflict("not_now", _("That cannot be done now. Things may have changed since you looked."))
    except Refusal as refusal:
        return page(refusal.status, refusal=refusal.message)
    if not action.is_valid() or "edit" in request.POST:
        return page(422 if action.errors else 200, own_case=own_case)

    def act() -> str | None:
        secret = action.perform()
        if report and action.cleaned_data.get("uphold"):
            with suppress(Conflict):  # Another moderator has just answered it.
                reports.close(moderator, report.pk, action.reason, upheld=True, tell_reason=False)
        return secret

    try:
        if not kind.is_one_step:
            shown = _preview(request, action, act)
            if confirmed != shown["preview_digest"]:
                return page(200, own_case=own_case, changed=bool(confirmed), **shown)
        secret = act()
    except Refusal as refusal:
        action.add_error(None, str(refusal))
        return page(refusal.status, own_case=own_case)
    if secret:
        link = link_to_share(request, secret)
        return page(secret=link, qr=qr_data_url(link))
    messages.success(request, str(kind.done))
    return redirect(back)


def _preview(request: HttpRequest, action: Action[Row], act: Callable[[], object]) -> dict[str, Any]:
    preview = trial.run(act)
    explanation = [str(sentence) for sentence in action.explanation()]
    if action.cleaned_data.get("uphold"):
        explanation.append(_("The report is upheld, and its author is told so."))
    digest = _digest(request, action, explanation, preview)
    return {"explanation": explanation, "preview": preview, "preview_digest": digest}


def _digest(request: HttpRequest, action: Action[Row], explanation: list[str], preview: trial.Preview) -> str:
    """A signed hash of the preview. Other players' ratings are left out: on a busy site they keep moving."""
    # Acting adds an audit entry, so a preview that has been confirmed cannot be confirmed again.
    entry_count = AuditEntry.objects.filter(moderator=action.moderator).count()
    previewed = (
        request.user.pk,
        request.path,
        sorted(action.cleaned_data.items()),
        explanation,
        preview.tournaments,
        preview.matches,
        [(each.user.pk, each.shown_change) for each in preview.ratings.shifts if each.direct],
        entry_count,
    )
    return salted_hmac("admin.preview", ascii(previewed), algorithm="sha256").hexdigest()
