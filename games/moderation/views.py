"""The page on which a player reports a match, a tournament, another player or a chat message."""

from django import forms
from django.contrib import messages
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_http_methods

from accounts.decorators import SignedInRequest, player_required
from config.forms.fields import MultilineField
from config.forms.widgets import Choices
from config.http.parsing import row_id
from config.refusals import NotFound, Refusal
from games.moderation import reports
from games.moderation.models import Report

TOPICS_THAT_NEED_TEXT = (Report.Topic.OTHER, Report.Topic.FAULT, Report.Topic.DECISION)


class ReportForm(forms.Form):
    topic = forms.ChoiceField(label=_("What is wrong?"), widget=Choices)
    text = MultilineField(
        label=_("What happened?"),
        help_text=_("A sentence or two is enough. Only moderators read it."),
        required=False,
        max_length=Report.MAX_TEXT_LENGTH,
        widget=forms.Textarea({"rows": 4}),
    )

    def __init__(self, request: SignedInRequest, subject: reports.Subject) -> None:
        super().__init__(request.POST if request.method == "POST" else None)
        topics = [(topic.value, topic.label) for topic in reports.TOPICS[subject.kind]]
        self.fields["topic"].choices = topics  # type: ignore[attr-defined]
        if len(topics) == 1:
            self.fields["topic"].widget, self.initial["topic"] = forms.HiddenInput(), topics[0][0]

    def clean_text(self) -> str:
        text = self.cleaned_data["text"]
        if not text and self.cleaned_data.get("topic") in TOPICS_THAT_NEED_TEXT:
            raise forms.ValidationError(_("Please tell us what happened."))
        return text


@require_http_methods(["GET", "HEAD", "POST"])
@player_required
def report(request: SignedInRequest) -> HttpResponse:
    try:
        subject = _subject(request)
    except Refusal as refusal:
        return render(request, "moderation/report.html", {"refusal": refusal.message}, status=refusal.status)
    form = ReportForm(request, subject)
    if subject.tournament:
        invited = request.GET.get("invite") == subject.tournament.invite
        back = subject.tournament.link if invited else subject.tournament.get_absolute_url()
    else:
        name = subject.player and subject.player.username
        back = subject.match.get_absolute_url() if subject.match else reverse("profile", args=[name])
    context = {
        "form": form,
        "subject": subject,
        "back": back,
        "group": reports.group_to_tell(request.user, subject),
    }
    if not form.is_valid():
        return render(request, "moderation/report.html", context, status=422 if form.is_bound else 200)
    try:
        reports.file(request.user, subject, **form.cleaned_data)
    except Refusal as refusal:
        form.add_error(None, str(refusal))
        return refusal.apply_to(render(request, "moderation/report.html", context))
    messages.success(request, _("Thank you. A moderator will read your report and answer you."))
    return redirect(back)


def _subject(request: SignedInRequest) -> reports.Subject:
    query = request.GET
    if (message_id := row_id(query.get("message", ""))) is not None:
        return reports.about_message(request.user, message_id)
    if (match_id := row_id(query.get("match", ""))) is not None:
        return reports.about_match(request.user, match_id)
    if (tournament_id := row_id(query.get("tournament", ""))) is not None:
        return reports.about_tournament(request.user, tournament_id, query.get("invite", ""))
    if "answer" in query:
        return reports.about_own_case(request.user)
    if "player" in query:
        return reports.about_player(request.user, query["player"])
    raise NotFound("no_subject", _("Use the Report link on the match, the profile or the message."))
