import sys
from io import StringIO

import numpy as np
import pytest
from django.core.management import CommandError, call_command

from games.bots import brain_of
from games.bots.network import Network, trained
from games.bots.training.learning import Episode, blank_network, returns
from games.bots.training.weights import gradients, shapes
from games.catalog import GAMES
from tests.support.positions import playthrough
from tests.support.training import committed_weights, run_documented_commands


def train(*arguments):
    output = StringIO()
    call_command("train", *map(str, arguments), stdout=output)
    return output.getvalue()


@pytest.mark.parametrize("slug", GAMES)
def test_the_committed_weights_fit_the_features_and_are_small(slug):
    for path in committed_weights(slug):
        assert shapes(trained(path)) == shapes(blank_network(GAMES[slug], 0))
        assert path.stat().st_size < 100_000


def test_gradients_agree_with_finite_differences():
    game = GAMES["otrixx"]
    features = brain_of(game).options(playthrough("otrixx-3p-line-1")[0][41]).features()
    network, targets = blank_network(game, 0), np.tile([0.7, 0.1, 0.2], (len(features.layouts), 1))
    for name, gradient in gradients(network, features, targets).items():
        steepest, losses = np.unravel_index(abs(gradient).argmax(), gradient.shape), []
        for step in (0.004, -0.008, 0.004):
            network.weights[name][steepest] += step
            losses.append(-(targets * np.log(network.chances(features))).sum(axis=1).mean())
        assert gradient[steepest] == pytest.approx((losses[0] - losses[1]) / 0.008, rel=0.1), name


def test_an_error_common_to_all_seats_gives_no_gradient():
    game = GAMES["otrixx"]
    features = brain_of(game).options(playthrough("otrixx-3p-line-1")[0][41]).features()
    network = blank_network(game, 0)
    found = gradients(network, features, network.chances(features) + 0.001)
    assert max(abs(gradient).max() for gradient in found.values()) < 1e-6


def test_a_result_is_passed_back_but_not_across_an_exploratory_action():
    chances = np.array([[0.5, 0.5], [0.2, 0.8], [0.4, 0.6], [0.6, 0.4]])
    episode = Episode(None, None, [False, True, False, False], np.zeros((4, 2)), np.array([1.0, 0.0]))
    assert returns(chances, episode, 0.5)[:, 0] == pytest.approx([0.5, 0.6, 0.8, 1.0])


def test_luck_is_taken_out_of_the_targets():
    chances, luck = np.array([[0.5, 0.5], [0.7, 0.3]]), np.array([[0.2, -0.2], [0.3, -0.3]])
    episode = Episode(None, None, [False, False], luck, np.array([1.0, 0.0]))
    assert returns(chances, episode, 0.9) == pytest.approx(chances)


def test_training_repeats_from_a_seed_and_carries_on_from_a_file(tmp_path):
    first, again, further = (tmp_path / f"{name}.npz" for name in ("first", "again", "further"))
    assert "2 of 2 matches" in train("otrixx", first, "--matches=2", "--warm-up=2")
    train("otrixx", again, "--matches=2", "--warm-up=2")
    train("otrixx", further, "--matches=1", f"--start={first}", "--seed=2", "--cancel-luck")
    one, same, other = (Network.load(path).weights["seat"] for path in (first, again, further))
    assert np.array_equal(one, same)
    assert 0 < abs(other - one).max() < 0.05


def test_the_documented_commands_make_ditics_weights(tmp_path):
    """Otrixx's are run by the test of compiled play."""
    assert run_documented_commands("ditic", tmp_path) == committed_weights("ditic")


@pytest.mark.parametrize("content", [b"", b"not weights", b"PK\3\4 cut short"])
def test_unreadable_weights_are_refused(tmp_path, content):
    (tmp_path / "bad.npz").write_bytes(content)
    with pytest.raises(CommandError, match="Cannot read weights"):
        train("otrixx", tmp_path / "out.npz", f"--start={tmp_path / 'bad.npz'}")


def test_another_games_weights_are_refused(tmp_path):
    with pytest.raises(CommandError, match="not for today's otrixx network"):
        train("otrixx", tmp_path / "out.npz", f"--start={brain_of(GAMES['ditic']).weights(2)}")


def test_compiled_play_is_refused_where_it_cannot_run(tmp_path, monkeypatch):
    with pytest.raises(CommandError, match="no compiled play for ditic"):
        train("ditic", tmp_path / "out.npz", "--compiled")
    monkeypatch.setitem(sys.modules, "numba", None)
    with pytest.raises(CommandError, match="needs Numba"):
        train("otrixx", tmp_path / "out.npz", "--compiled")


def test_an_output_that_cannot_be_written_is_named(tmp_path):
    with pytest.raises(CommandError, match=r"Cannot write .*missing"):
        train("otrixx", tmp_path / "missing" / "out.npz", "--matches=1", "--warm-up=1")
