"""French is longer than English, and must still fit a phone."""

from games.models import Terms
from games.services import lobby
from tests.support.boards import can, holding_a_drawn_tile, match_at

SPILLING = """() => [...document.querySelectorAll("html, main :is(.card, .button, .segmented)")]
  .filter((box) => box.clientWidth > 1 && box.scrollWidth > box.clientWidth + 1)
  .map((box) => box.innerText.slice(0, 60))"""


def test_french_pages_fit_a_phone(visit, cast):
    matches = [
        match_at("otrixx-4p-line-1", cast, lambda state: state.to_act == "W" and can("flip")(state)),
        match_at("ditic-2p-six-1", cast, lambda state: state.to_act == "R" and holding_a_drawn_tile(state)),
        lobby.challenge(cast[1], Terms("otrixx"), ["alice"]),
    ]
    page = visit("/", cast[0], phone=True, locale="fr-FR")
    assert page.get_by_role("heading", level=1).inner_text() == "Vos parties"

    for path in ["/", "/lobby/", "/settings/", *(match.get_absolute_url() for match in matches)]:
        page.goto(path)
        assert page.evaluate(SPILLING) == [], path
