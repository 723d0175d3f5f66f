from io import StringIO
from itertools import islice

import pytest
from django.core.management import CommandError, call_command

from games.bots.training.arena import contest, play, win_rate
from games.catalog import GAMES


def arena(*arguments):
    output, progress = StringIO(), StringIO()
    call_command("arena", *arguments, stdout=output, stderr=progress)
    return output.getvalue(), progress.getvalue()


def test_the_command_shows_progress_and_a_rate_with_its_interval():
    output, progress = arena("otrixx", "medium", "random", "--matches=7")
    assert "medium against random won 8 of 8, 100.0% (95% interval 67.6% to 100.0%" in output
    assert progress.startswith("otrixx: 1 of 8 played")


def test_a_seed_gives_the_same_figures_again():
    arguments = ("otrixx", "3", "easy", "--matches=3", "--players=3", "--seed=5")
    assert arena(*arguments)[0] == arena(*arguments)[0]


@pytest.mark.parametrize("argument", ["--matches=0", "--matches=many", "--players=5", "--seed=-1", "chess"])
def test_bad_arguments_are_refused(argument):
    with pytest.raises(CommandError, match=r"whole number|invalid choice"):
        arena(argument)


@pytest.mark.parametrize(("slug", "verb"), [("otrixx", "roll"), ("ditic", "roll"), ("ditic", "drawn")])
def test_swapped_seats_get_the_same_dice(slug, verb):
    logs = [play(GAMES[slug], levels, "seed")[0] for levels in (["medium", "random"], ["random", "medium"])]
    assert logs[0] != logs[1]
    one, other = ([event for event in log if event.split()[0] == verb][:8] for log in logs)
    assert len(one) == 8
    assert one == other


@pytest.mark.parametrize("players", [2, 3, 4])
def test_equal_contestants_win_once_per_set_of_dice(players):
    """One level in every seat plays the same match each time, so its seats' shares add up to one win."""
    assert sum(islice(contest(GAMES["otrixx"], "random", "random", players, 1), players)) == pytest.approx(1)


def test_the_interval_is_wilsons():
    assert win_rate([1] * 60 + [0] * 40) == pytest.approx((0.6, 0.502, 0.691), abs=0.001)
