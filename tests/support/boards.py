"""Matches set to a chosen position, and playing them through the page."""

from datetime import timedelta
from pathlib import Path

from django.db import transaction
from django.utils import timezone

from games import catalog
from games.models import Event, Match, Status
from games.rules.interface import CHANCE
from games.services import log
from tests.support.server import wait_for

PLAYTHROUGHS = Path(__file__).parent.parent / "playthroughs"
HIDE = """(hidden) => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def playthrough(name):
    """The events of a file such as `ditic-2p-six-1`."""
    body = (PLAYTHROUGHS / f"{name}.txt").read_text().split("\n\n")[1]
    return [line.partition("#")[0].strip() for line in body.splitlines()]


def positions(name):
    """Each event of a playthrough, with the position before it and the one after."""
    game, players = name.split("-")[:2]
    state = catalog.GAMES[game].rules().start(int(players[0]))
    for event in playthrough(name):
        before, state = state, state.apply(event)
        yield before, event, state


def match_at(name, users, wanted=lambda state: False, **fields):
    """A playthrough as a stored match: at its first real choice that is `wanted`, or else at its end."""
    events = []
    for _, event, state in positions(name):
        events.append(event)
        if state.to_act not in (None, CHANCE) and wanted(state) and len(state.legal()) > 1:
            break
    return match_after(name.split("-")[0], users[: len(state.seats)], events, **fields)


@transaction.atomic
def match_after(game, users, events, **fields):
    """A match with this log. The last event goes through the services, which set the turn or the result."""
    fields = {"rated": "casual_reason" not in fields, "seed": "5eed" * 16, **fields}
    started = timezone.now() - timedelta(hours=1)
    match = Match.objects.create(
        game=game, rules_version=1, players=len(users), status=Status.ACTIVE, started_at=started, **fields
    )
    for colour, user in zip(match.colours, users, strict=True):
        match.seats.create(colour=colour, user=user, word="word", has_acted=True, bank=match.timing.bank)
    state, rows = match.state, []
    for position, text in enumerate(events[:-1]):
        before, state = state, state.apply(text)
        actor = before.to_act.removeprefix(CHANCE)
        facts = [list(fact) for fact in before.facts(text, state)]
        chosen = bool(actor) and len(before.legal()) > 1
        rows.append(Event(match=match, position=position, text=text, actor=actor, chosen=chosen, facts=facts))
    Event.objects.bulk_create(rows)
    match.state, match.seq = state, len(rows)
    log.advance(match, events[-1], state.to_act.removeprefix(CHANCE))
    return Match.objects.get(pk=match.pk)


def spot(page, at):
    return page.locator(f'[id="at-{at}"]')


def centre(element):
    box = element.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def move_to(page, element):
    page.mouse.move(**centre(element), steps=2)


def finger(page):
    """A function that touches the page: "Start" or "Move" with a point, or "End"."""
    session = page.context.new_cdp_session(page)
    return lambda kind, *points: session.send(
        "Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": list(points)}
    )


def held_requests(page, address):
    """As on a slow link: each request waits in this list until the test lets it go on."""
    held = []
    page.route(address, lambda route: held.append(route))
    return held


def move_by_post(page):
    """As when the socket is down, on this page and the next. A test can hold or answer a request."""
    without_socket = "Live.play = async () => null"
    page.add_init_script(f"addEventListener('DOMContentLoaded', () => {{ {without_socket} }})")
    page.evaluate(f"() => {{ {without_socket} }}")


def held_moves(page):
    move_by_post(page)
    return held_requests(page, "**/act/")


def let_through(page, held):
    # Playwright hears of a request only during one of its own calls.
    wait_for(lambda: page.evaluate("true") and held)
    held.pop(0).continue_()


def can(verb):
    """For `match_at`: a position where such an action is legal."""
    return lambda state: any(action.startswith(verb) for action in state.legal())


def holding_a_drawn_tile(state):
    return state.hand and state.hand.source == "drawn"


def open_match(visit, match, user, **options):
    """The match's page, once its socket is open."""
    page = visit(match.get_absolute_url(), user, **options)
    page.wait_for_selector("#live[data-state=open]", state="attached")
    return page


def click_action(page, game, action):
    """Play an action with a mouse, as a player without the confirm setting would."""
    verb, *words = action.split()
    prefixes = catalog.GAMES[game].board.VERBS[verb]
    seq = page.locator("#match").get_attribute("data-seq")
    for prefix, word in zip(prefixes, words, strict=True):
        if prefix.startswith("#"):
            page.evaluate(_PICK, prefix[1:] + word)
        else:
            spot(page, prefix + word).click()
    page.evaluate(_CONFIRM, [verb, seq])
    page.wait_for_selector(f"#match:not([data-seq='{seq}'])", state="attached")


def finish_turn(page, match):
    """Play the actions of the turn that this page has."""
    match = Match.objects.get(pk=match.pk)
    colour = match.to_act
    while match.to_act == colour:
        click_action(page, match.game, min(match.state.legal()))
        match = Match.objects.get(pk=match.pk)


# Both click the tray's real buttons, but from inside the page, which saves many round trips.
_PICK = "(piece) => document.getElementById(`option-${piece}`)?.click()"
_CONFIRM = """([verb, seq]) =>
  document.querySelector(`#match[data-seq="${seq}"]:not([aria-busy]) #play-${verb}`)?.click()"""
