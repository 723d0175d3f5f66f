"""Opening a record from a file or pasted text, to step through it."""

from typing import Any

from django import forms
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from config import rate_limits
from config.refusals import Refusal
from games import catalog
from games.matches import opened_records, timeline
from games.matches.replay import Replay, replay_page
from games.models import ending
from games.records import result
from games.records.parser import parse
from games.records.record import MAX_BYTES, RecordError
from games.records.replay import final_position
from games.wording import records as record_wording

MAX_OPENED_PER_HOUR = 120


class RecordForm(forms.Form):
    file = forms.FileField(
        label=_("A record file"),
        required=False,
        allow_empty_file=True,
        help_text=_("Plain text, at most 1 MB."),
    )
    # Not stripped: blank lines at the top count in an error's line number.
    text = forms.CharField(
        label=_("Or paste its text"),
        required=False,
        strip=False,
        widget=forms.Textarea(
            {"rows": 5, "class": "record-text", "spellcheck": "false", "autocapitalize": "none"}
        ),
    )

    def clean(self) -> dict[str, Any]:
        """A chosen file comes first: the text may be left over from an earlier attempt."""
        if self.errors:
            return self.cleaned_data
        file, text = self.cleaned_data["file"], self.cleaned_data["text"]
        if not file and not text.strip():
            raise forms.ValidationError(gettext("Choose a file, or paste a record."))
        try:
            record = parse(file.read(MAX_BYTES + 1) if file else text, catalog.RULESETS)
            final_position(record)
        except RecordError as error:
            raise forms.ValidationError({"file" if file else "text": _explained(error)}) from None
        return {"record": record}


def _explained(error: RecordError) -> str:
    cause = record_wording.explain(error)
    return gettext("Line %(line)d: %(cause)s") % {"line": error.line, "cause": cause} if error.line else cause


@require_http_methods(["GET", "HEAD", "POST"])
def open_record(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return render(request, "matches/records/open.html", {"form": RecordForm()})
    key = f"records:{rate_limits.client_address(request)}"
    message = gettext("You have opened a lot of records. Try again in an hour.")
    try:
        rate_limits.enforce(key, MAX_OPENED_PER_HOUR, 3600, "too_many_records", message)
    except Refusal as refusal:
        messages.error(request, message)
        form = RecordForm(initial={"text": request.POST.get("text", "")})
        return refusal.apply_to(render(request, "matches/records/open.html", {"form": form}))
    form = RecordForm(request.POST, request.FILES)
    if not form.is_valid():
        return render(request, "matches/records/open.html", {"form": form}, status=422)
    return redirect("record_view", opened_records.store(request, form.cleaned_data["record"]))


@require_safe
@never_cache
def view_record(request: HttpRequest, key: str) -> HttpResponse:
    record = opened_records.find(request, key)
    events = timeline.of_events(record.rules, record.players, record.events)
    last = events.position(events.length)
    end = ending.of_record(record, last)
    left = ending.leavers_of_record(record)
    play_on = reverse("play_on_record", args=[key])
    stated = result.read(record)
    replay = Replay(
        events,
        record.names,
        left=left,
        end=end,
        play_on_url=play_on,
        original_events=0 if stated.same_players else stated.continued_after,
    )
    header = {**record.notes, **result.notes(stated)}
    context = {
        "proof": record.proof,
        "conflicts": [f"{key}: {header[key]}" for key in result.conflicts(record, last)],
        "by_the_events": ending.by_the_events(record, last),
        "ending": end,
        "stated": stated,
    }
    return replay_page(request, replay, "matches/records/replay.html", **context)
