import json
from functools import cache

import pytest

from games.bots import review
from games.bots.review import analyse
from games.bots.training.arena import play
from games.catalog import GAMES
from games.rules.ditic.material import BASE_FACE, TILES
from tests.support.positions import playthrough


@cache
def one_sided_review():
    """A review of medium, as white, beating random play; with the events and the progress reported."""
    events, end = play(GAMES["otrixx"], ["medium", "random"], "review")
    assert end.ending.winners == ("W",)
    steps = []
    return analyse(GAMES["otrixx"], 2, events, progress=steps.append), events, steps


def test_chances_run_from_even_to_the_result():
    found, events, _ = one_sided_review()
    assert len(found["chances"]) == len(events) + 1
    assert (found["chances"][0], found["chances"][-1]) == ([0.5, 0.5], [1, 0])
    assert all(sum(row) == pytest.approx(1, abs=0.001) for row in found["chances"])
    assert json.loads(json.dumps(found)) == found


def test_progress_rises_to_one():
    _, _, steps = one_sided_review()
    assert steps == sorted(steps)
    assert 0 < steps[0] < 0.05
    assert steps[-1] == 1


def test_bad_play_counts_as_loss_and_not_as_luck():
    found, _, _ = one_sided_review()
    assert found["loss"]["P"] > 2 * found["loss"]["W"] >= 0
    assert sum(found["luck"].values()) == pytest.approx(0, abs=0.001)
    explained = 0.5 + found["luck"]["W"] - found["loss"]["W"] + found["loss"]["P"]
    assert explained == pytest.approx(1, abs=0.25)


def test_a_grade_is_the_average_loss_over_real_decisions():
    found, events, _ = one_sided_review()
    careful, careless = found["grades"]["W"], found["grades"]["P"]
    assert careful["loss"] + careful["error"] < careless["loss"] - careless["error"]
    for seat, grade in found["grades"].items():
        assert grade["loss"] * grade["decisions"] == pytest.approx(found["loss"][seat], rel=0.15)
    assert analyse(GAMES["otrixx"], 2, events[:20])["grades"] == {}


def test_blunders_are_the_costliest_mistakes_in_order_of_play():
    found, _, _ = one_sided_review()
    positions = [each["position"] for each in found["blunders"]]
    assert positions == sorted(positions) != []
    assert [each in found["blunders"] for each in found["mistakes"]] == [
        each["cost"] >= 0.1 for each in found["mistakes"]
    ]


def test_each_mistake_names_a_better_legal_action():
    found, events, _ = one_sided_review()
    costs = [mistake["cost"] for mistake in found["mistakes"]]
    assert len(costs) >= 3
    assert costs == sorted(costs, reverse=True)
    for mistake in found["mistakes"]:
        state = GAMES["otrixx"].rules().start(2)
        for event in events[: mistake["position"]]:
            state = state.apply(event)
        assert (state.to_act, events[mistake["position"]]) == (mistake["seat"], mistake["played"])
        assert mistake["better"] in set(state.legal()) - {mistake["played"]}


def test_missing_a_win_is_a_mistake():
    states, events = playthrough("otrixx-2p-line-1")
    before = states[-2]
    miss = next(action for action in before.legal() if not before.apply(action).ending)
    found = analyse(GAMES["otrixx"], 2, [*events[:-1], miss])
    assert found["chances"][-2][before.seats.index(before.seat)] == 1
    (mistake,) = [each for each in found["mistakes"] if each["position"] == len(events) - 1]
    assert before.apply(mistake["better"]).ending.winners == (before.seat,)


def test_a_flip_is_judged_without_knowing_what_lay_beneath():
    states, events = playthrough("ditic-2p-six-1")
    flip = next(index for index, event in enumerate(events) if event.startswith("flip"))
    laid = max(i for i in range(flip) if events[i].startswith(f"lay {events[flip].split()[1]} "))
    face = BASE_FACE[events[laid].split()[2]]
    assert events[laid - 1].startswith("drawn")
    other = next(f"drawn {tile}" for tile in TILES if face in tile and f"drawn {tile}" != events[laid - 1])

    def cost_of_flip(log):
        seat = states[flip].seat
        without, including = (analyse(GAMES["ditic"], 2, log[:end]) for end in (flip, flip + 1))
        return including["loss"][seat] - without["loss"][seat]

    changed = [*events[: laid - 1], other, *events[laid:]]
    assert cost_of_flip(changed) == pytest.approx(cost_of_flip(events), abs=0.0003)


@pytest.mark.parametrize(
    "name", ["otrixx-4p-lone-2", "otrixx-3p-lone-2", "ditic-4p-lone-3", "ditic-2p-lone-1"]
)
def test_a_leaver_has_no_chance_and_leaving_is_no_mistake(name):
    states, events = playthrough(name)
    found = analyse(GAMES[name.split("-")[0]], len(states[0].seats), events)
    for state, row in zip(states, found["chances"], strict=True):
        assert [row[state.seats.index(seat)] for seat in state.left] == [0] * len(state.left)
        assert sum(row) == pytest.approx(1, abs=0.001)
    assert not any(mistake["played"].startswith("leave") for mistake in found["mistakes"])


@pytest.mark.parametrize("length", [0, 1, 2, 3])
@pytest.mark.parametrize("name", ["otrixx-2p-line-1", "ditic-2p-six-1"])
def test_a_log_that_stops_early_is_still_reviewed(name, length):
    found = analyse(GAMES[name.split("-")[0]], 2, playthrough(name)[1][:length])
    assert len(found["chances"]) == length + 1
    assert 0 < found["chances"][-1][0] < 1


def test_an_overlong_match_is_sampled_and_says_so(monkeypatch):
    whole, events, _ = one_sided_review()
    monkeypatch.setattr(review, "MAX_JUDGED_EVENTS", len(events) // 3 + 1)
    found = analyse(GAMES["otrixx"], 2, events)
    assert (whole["complete"], found["complete"]) == (True, False)
    assert found["chances"][:-1:3] == whole["chances"][:-1:3]
    assert found["chances"][4] == found["chances"][3]
