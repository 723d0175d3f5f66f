"""A running match's pages must not depend on its secrets, which is stronger than not spelling them out."""

import re

import pytest
from django.db.models import QuerySet

from games.fragments.match import render_board
from games.models import Match
from games.services import leaving
from tests.support.boards import holding_a_drawn_tile, match_at
from tests.support.matches import fresh, play_one, to_act

pytestmark = pytest.mark.usefixtures("clock")


@pytest.fixture
def match(cast):
    return match_at(
        "ditic-2p-six-1", cast, lambda state: len(state.track) > 8 and holding_a_drawn_tile(state)
    )


def everything_shown(match, client, colour):
    paths = [
        "",
        "log/",
        "extras/",
        "pictures/",
        *(f"replay/?at={at}" for at in range(match.seq - 8, match.seq + 1)),
    ]
    replies = [client.get(match.get_absolute_url() + path) for path in paths]
    replies.append(client.post(f"{match.get_absolute_url()}act/", {"seq": 0}, headers={"HX-Request": "true"}))
    texts = [render_board(fresh(match), colour), *(reply.text for reply in replies)]
    assert not any(match.seed in text for text in texts)
    return [re.sub(r"\b[a-zA-Z0-9]{64}\b", "a CSRF token", text) for text in texts]


def swap_tile(match, position, keeping=""):
    """Rewrite history so that the draw at `position` gave another tile, with the face `keeping`."""
    event = match.events.get(position=position)
    other = next(
        text for text, _ in match.replay(position).chances() if keeping in text and text != event.text
    )
    QuerySet.update(match.events.filter(position=position), text=other)
    Match.objects.update(snapshot=match.replay().dump())


@pytest.mark.standalone
def test_only_its_drawer_sees_the_tile_in_hand(match, client, client_for):
    viewers = [(client_for(seat.user), seat.colour) for seat in match.seating] + [(client, None)]
    before = {colour: everything_shown(match, viewer, colour) for viewer, colour in viewers}
    swap_tile(match, match.seq - 1)
    for viewer, colour in viewers:
        assert (everything_shown(match, viewer, colour) != before[colour]) == (colour == match.to_act)


def test_nobody_sees_beneath_a_laid_tile_until_the_match_is_over(match, client_for):
    drawer, colour, drawn, face = to_act(match), match.to_act, match.seq - 1, match.state.hand.faces[0]
    client = client_for(drawer)
    match = play_one(match, next(action for action in match.state.legal() if action.endswith(face)))
    before = everything_shown(match, client, colour)
    swap_tile(match, drawn, keeping=face)
    assert everything_shown(match, client, colour) == before

    leaving.resign(match.pk, drawer)
    replayed = client.get(f"{match.get_absolute_url()}replay/?at={drawn + 1}").text
    hand = re.search(r'<div class="dice">(.*?)</div>', replayed)[1]
    assert re.findall(r"#t-(\w+)", hand) == list(match.replay(drawn + 1).hand.faces)
