"""The computer's turns. The match rows are the queue, so nothing is lost with a process.

Thoughts run one at a time, which leaves the other cores to people. One that takes too long gets company.
"""

import logging
import secrets
import threading
import time
from concurrent import futures
from typing import NamedTuple

from django.core.cache import cache
from django.db import OperationalError

from games import batch
from games.errors import Conflict, NotFound
from games.models import Match
from games.rules.interface import RulesError
from games.services import play
from games.thinking import tasks
from games.thinking.processes import NoAnswer, Pool

from . import courtesy

logger = logging.getLogger(__name__)

SLOW_SECONDS = 1.0
CLAIM_SECONDS = 5
"""For so long, other workers leave a position alone. That only saves work: `seq` lets one answer in."""
ATTEMPTS = 3
"""At one position. The last is at the quick level, and then any legal action is better than none."""

pool = Pool(size=3, niceness=5, timeout_seconds=30, idle_seconds=120)


class Thought(NamedTuple):
    match: Match
    began: float
    answer: futures.Future[str]


def play_due() -> None:
    """Play for the computer until no match waits for it, the one that has waited longest first."""
    thoughts: list[Thought] = []
    while True:
        all_slow = all(time.monotonic() - thought.began > SLOW_SECONDS for thought in thoughts)
        if all_slow and len(thoughts) < pool.size:
            courtesy.give_way()
            thoughts += _begin_next(but=[thought.match.pk for thought in thoughts])
        if not thoughts:
            return
        answered, _ = futures.wait([thought.answer for thought in thoughts], 0.1, futures.FIRST_COMPLETED)
        for thought in [thought for thought in thoughts if thought.answer in answered]:
            thoughts.remove(thought)
            courtesy.give_way()
            _conclude(thought)


def _begin_next(but: list[int]) -> list[Thought]:
    waiting = Match.objects.filter(waiting_for_bot=True).exclude(pk__in=but).order_by("turn_started_at")
    for pk, seq in waiting.values_list("pk", "seq"):
        if cache.add(_claim(pk, seq), True, CLAIM_SECONDS):
            try:
                if match := waiting.filter(pk=pk, seq=seq).first():
                    return [_begin(match)]
            except OperationalError:
                raise
            except Exception:
                _set_aside(pk, seq)
    return []


def _begin(match: Match) -> Thought:
    view = match.state.view(match.to_act)
    game = tasks.Game(match.entry.brain, match.rules)
    level = match.seat(match.to_act).bot
    failures = cache.get(_failures(match), 0)
    if level == "strong" and failures == ATTEMPTS - 1:
        level = tasks.QUICK_LEVEL
    answer: futures.Future[str] = futures.Future()

    def think() -> None:
        try:
            # The seed is the system's: nothing that the computer does may depend on the dice to come.
            answer.set_result(pool.run(tasks.choose, game, level, view, secrets.randbits(64)))
        except Exception as error:
            answer.set_exception(error)

    if failures >= ATTEMPTS:
        answer.set_result(secrets.choice(view.legal()))
    else:
        # An executor's threads would hold up the server's exit.
        threading.Thread(target=think, name="thought", daemon=True).start()
    return Thought(match, time.monotonic(), answer)


def _conclude(thought: Thought) -> None:
    match = thought.match
    try:
        _play(match, thought.answer)
    except OperationalError:
        raise  # The database is at fault, not this match.
    except Exception:
        _set_aside(match.pk, match.seq)
    else:
        cache.delete(_claim(match.pk, match.seq))


def _play(match: Match, answer: futures.Future[str]) -> None:
    try:
        play.act_for_bot(match.pk, match.seq, answer.result())
    except (Conflict, NotFound):
        pass  # Meanwhile it was paused, ended, or played by another worker.
    except (NoAnswer, RulesError) as error:
        failures = cache.get(_failures(match), 0) + 1
        if failures > ATTEMPTS:
            raise
        logger.warning("The computer found no action in match %s, and will try again: %s", match.pk, error)
        cache.set(_failures(match), failures, 3600)


def _set_aside(match_id: int, seq: int) -> None:
    logger.exception("The computer cannot play match %s, and will leave it for a minute", match_id)
    cache.set(_claim(match_id, seq), True, batch.REST_SECONDS)


def _claim(match_id: int, seq: int) -> str:
    return f"bot-turn:{match_id}:{seq}"


def _failures(match: Match) -> str:
    return f"bot-failures:{match.pk}:{match.seq}"
