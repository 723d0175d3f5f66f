import os
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import psutil
import pytest

from games import catalog
from games.thinking import tasks
from games.thinking.processes import Busy, NoAnswer, Pool
from tests.support import thinking
from tests.support.boards import positions
from tests.support.server import ROOT, wait_for
from tests.support.thinking import hanging_process, has_ended

pytestmark = pytest.mark.standalone

DITIC = tasks.Game(catalog.GAMES["ditic"].brain, catalog.GAMES["ditic"].rules())


@pytest.fixture
def pool():
    pool = Pool(size=1, niceness=1, timeout_seconds=60, idle_seconds=60)
    yield pool
    pool.release()


@pytest.fixture(scope="module")
def view():
    states = (state for _, _, state in positions("ditic-2p-six-1") if state.to_act in state.seats)
    state = next(state for state in states if len(state.legal()) > 1)
    return state.view(state.to_act)


def test_thinking_happens_in_a_niced_process_without_django(pool, view, tmp_path, monkeypatch):
    (tmp_path / "numpy.py").write_text("raise SystemExit('The working directory is on the path.')")
    monkeypatch.chdir(tmp_path)
    told = pool.run(thinking.think_and_tell, DITIC, "strong", view, 1)
    assert told["id"] != os.getpid()
    assert told["niceness"] == min(os.nice(0) + 1, 19)
    assert told["threads"] == "1"
    assert "numpy" in told["modules"]
    assert "django" not in told["modules"]


def test_a_search_that_overruns_gives_way_to_the_quick_level(pool, view):
    action, searched = pool.run(thinking.choose_with_endless_search, DITIC, "strong", view, 1)
    assert action == pool.run(tasks.choose, DITIC, "medium", view, 1)
    assert searched < 1


def test_a_process_is_kept_while_there_is_work_and_released_when_idle(pool):
    first = pool.run(thinking.process_id)
    pool.idle_seconds = 0.05
    assert pool.run(thinking.process_id) == first
    wait_for(lambda: not psutil.pid_exists(first))
    assert pool.run(thinking.process_id) != first


def test_a_process_killed_at_rest_is_replaced(pool):
    first = pool.run(thinking.process_id)
    os.kill(first, signal.SIGKILL)
    os.waitid(os.P_PID, first, os.WEXITED | os.WNOWAIT)
    assert pool.run(thinking.process_id) != first


def test_a_process_killed_in_thought_gives_no_answer_and_frees_its_place(pool, tmp_path):
    with ThreadPoolExecutor() as threads:
        answer = threads.submit(pool.run, thinking.hang, tmp_path / "id")
        victim = hanging_process(tmp_path / "id")
        with pytest.raises(Busy):
            pool.run(thinking.process_id)
        os.kill(victim, signal.SIGKILL)
        with pytest.raises(NoAnswer, match="ended"):
            answer.result()
    assert pool.run(thinking.process_id) != victim


def test_a_silent_process_is_ended(pool, tmp_path):
    first = pool.run(thinking.process_id)
    pool.timeout_seconds = 0.1
    with pytest.raises(NoAnswer, match="silent"):
        pool.run(thinking.hang, tmp_path / "id")
    assert not psutil.pid_exists(first)


def test_a_failure_comes_back_with_its_cause(pool):
    with pytest.raises(NoAnswer, match="ZeroDivisionError"):
        pool.run(thinking.fail)


def test_a_process_in_thought_does_not_outlive_a_killed_parent(tmp_path):
    script = (
        "import sys; from games.thinking.processes import Pool; from tests.support.thinking import hang;"
        "Pool(size=1, niceness=0, timeout_seconds=60, idle_seconds=60).run(hang, sys.argv[1])"
    )
    with subprocess.Popen([sys.executable, "-c", script, tmp_path / "id"], cwd=ROOT) as parent:
        try:
            child = psutil.Process(hanging_process(tmp_path / "id"))
        finally:
            parent.kill()
    wait_for(lambda: has_ended(child))
