from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.decorators import SignedInRequest, person_required
from config.refusals import Forbidden, Invalid, Refusal
from games.matches.visibility import visible_match

from . import notes
from .forms import NoteForm


@person_required
def save(request: SignedInRequest, match_id: int) -> HttpResponse:
    """Answers note.js with the outcome alone, and a plain form that is refused with a page to retry on."""
    match, form, refusal = visible_match(request, match_id), NoteForm(request.POST), None
    if request.method != "POST":
        return redirect(match)
    try:
        if not form.is_valid():
            raise Invalid("bad_note", " ".join(map(str, form.errors.get("text", [_("Reload the page.")]))))
        if form.cleaned_data["author"] != request.user.pk:
            raise Forbidden("other_account", _("Reload the page."))
        text, opened_at, overwrite = (form.cleaned_data[name] for name in ("text", "opened_at", "overwrite"))
        notes.save(match, request.user, text, opened_at, overwrite=overwrite)
    except Refusal as error:
        refusal = error
    in_page = request.headers.get("HX-Request")
    if not refusal and not in_page:
        return redirect(match)
    context = {
        "match": match,
        "refusal": refusal,
        "saved": not refusal,
        "max_length": notes.MAX_LENGTH,
        "text": request.POST.get("text", ""),
        "opened_at": request.POST.get("opened_at", ""),
    }
    response = render(request, "notes/outcome.html" if in_page else "notes/page.html", context)
    return refusal.apply_to(response) if refusal else response
