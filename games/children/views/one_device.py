"""The page on which members sit down at one device."""

from django.http import HttpResponse
from django.shortcuts import redirect

from accounts.decorators import SignedInRequest
from config.http.parsing import row_id
from config.refusals import Refusal
from games import catalog
from games.children import together
from games.groups.pages import member_view, show
from games.models import Member


@member_view
def one_device(request: SignedInRequest, member: Member) -> HttpResponse:
    """A POST with a `code` identifies one more player. One with a `game` starts the match."""
    form, refusal = request.POST, None
    chosen = {pk for text in form.getlist("players") if (pk := row_id(text))}
    try:
        if code := form.get("code", "").strip():
            chosen.add(together.identify(request, member, code).pk)
        if (game := form.get("game", "")) in catalog.GAMES:
            return redirect(together.start(request, member, chosen, game, form.get("word", "")))
    except Refusal as error:
        refusal = error
    players = together.candidates(request, member)
    if request.method != "POST" and not member.is_leader:
        chosen = {player.pk for player in players}
    context = {"players": players, "chosen": chosen, "games": catalog.GAMES.values(), "refusal": refusal}
    response = show(request, member, "children/one_device.html", **context)
    return refusal.apply_to(response) if refusal else response
