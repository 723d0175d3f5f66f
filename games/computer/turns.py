"""The computer's turns. The match rows are the queue, so a killed process loses no turn.

A search runs on each core but one, which is left for requests. Another starts beside them if a crowd is
waiting, or if all take over a second.
"""

import logging
import os
import secrets
import threading
import time
from concurrent import futures
from contextlib import suppress
from datetime import timedelta
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.crypto import salted_hmac

from config.database import release_connection
from config.refusals import Conflict, NotFound
from games.background.claims import CacheClaim
from games.background.searches import SearchPool
from games.matches import being_played
from games.models import Match
from games.rules.interface import RulesError
from games.services import play
from games.thinking import tasks
from games.thinking.processes import NoAnswer

logger = logging.getLogger(__name__)

SEARCHES_AT_ONCE = min(max((os.cpu_count() or 1) - 1, 1), 7)
CROWD = 16
"""With this many matches waiting, the last core searches too."""
SLOW_SEARCH_SECONDS = 1.0
LONG_WAIT = timedelta(seconds=0.6)
"""A turn that has waited this long, while more wait than can be searched at once, gets a quick search."""
SEARCHING_LEVEL, SHALLOW_LEVEL = "8", "7"
CLAIM_SECONDS = 5
"""The claim only avoids double work. `seq` ensures that one answer is played."""
RETRY_SECONDS = [60]
LIVE_PAUSE_SECONDS = 1
"""Between two actions. Playback stops when a person's live clock starts, so these must come slowly."""
MAX_ATTEMPTS = 3
"""Searches per position. The last uses the quick level. If all fail, a random legal action is played."""
FAILURE_LOG = "The computer cannot play match %s, and will leave it for a minute"

pool = SearchPool(size=SEARCHES_AT_ONCE + 2, niceness=5, timeout_seconds=30, idle_seconds=120)


class TurnClaim(CacheClaim):
    def back_off(self) -> None:
        """Only failed searches are counted, since they make the computer play worse."""
        self.release(self.retry_seconds[0], self.failures)


class RunningSearch(NamedTuple):
    match: Match
    claim: TurnClaim
    began: float
    answer: futures.Future[str]


def play_due() -> None:
    """Play for the computer until no match waits for it, the one that has waited longest first."""
    searches: list[RunningSearch] = []
    while True:
        all_slow = all(time.monotonic() - search.began > SLOW_SEARCH_SECONDS for search in searches)
        busy = [search.match.pk for search in searches]
        if _has_room(len(searches), all_slow) and (started := _start_next(exclude=busy)):
            searches.append(started)
            continue
        if not searches:
            return
        release_connection()
        answered, _ = futures.wait([search.answer for search in searches], 0.1, futures.FIRST_COMPLETED)
        for search in [search for search in searches if search.answer in answered]:
            searches.remove(search)
            _play_answer(search)


def _has_room(running: int, all_slow: bool) -> bool:
    if running < (pool.size if all_slow else SEARCHES_AT_ONCE):
        return True
    return running == SEARCHES_AT_ONCE and len(_waiting_matches()) >= CROWD


def _claim(match_id: int, seq: int) -> TurnClaim:
    return TurnClaim(f"bot-turn:{match_id}:{seq}", CLAIM_SECONDS, RETRY_SECONDS)


def _start_next(exclude: list[int]) -> RunningSearch | None:
    waiting = _waiting_matches()
    for pk, seq in waiting:
        claim = _claim(pk, seq)
        if pk not in exclude and claim.take():
            with claim.attempt(FAILURE_LOG % pk):
                match = Match.find(pk)
                if match and match.waiting_for_bot and match.seq == seq:
                    level = _level(match, claim.failures, len(waiting))
                    return RunningSearch(
                        match, claim, time.monotonic(), _search(match, level, claim.failures)
                    )
    return None


def _waiting_matches() -> QuerySet[Match, tuple[int, int]]:
    return Match.objects.filter(waiting_for_bot=True).order_by("turn_started_at").values_list("pk", "seq")


def _level(match: Match, failures: int, waiting_count: int) -> str:
    level = match.seat(match.to_act).bot
    if level != SEARCHING_LEVEL:
        return level
    if failures == MAX_ATTEMPTS - 1:
        return tasks.QUICK_LEVEL
    has_waited = match.turn_started_at and timezone.now() - match.turn_started_at > LONG_WAIT
    return SHALLOW_LEVEL if has_waited and waiting_count > SEARCHES_AT_ONCE else level


def _search(match: Match, level: str, failures: int) -> futures.Future[str]:
    view = match.state.view(match.to_act)
    game = tasks.Game(match.catalog_game.brain, match.rules)
    answer: futures.Future[str] = futures.Future()
    # Not the match's seed: nothing that the computer does may depend on the dice to come. It is the same
    # after a take-back, so that the same choice meets the same reply.
    seed = int(salted_hmac("computer", f"{match.invite}:{match.seq}").hexdigest(), 16)

    def search() -> None:
        try:
            answer.set_result(pool.run(tasks.choose, game, level, view, seed))
        except Exception as error:
            answer.set_exception(error)

    if failures >= MAX_ATTEMPTS or being_played.is_copy(match, [(match.seq, match.state)]):
        answer.set_result(secrets.choice(view.legal()))
    else:
        # A daemon thread, as a ThreadPoolExecutor's threads would delay the server's exit.
        threading.Thread(target=search, name="search", daemon=True).start()
    return answer


def _play_answer(search: RunningSearch) -> None:
    match, claim = search.match, search.claim
    with claim.attempt(FAILURE_LOG % match.pk):
        try:
            # Meanwhile the match may have been paused, ended, or played by another worker.
            with suppress(Conflict, NotFound):
                played = play.act_for_bot(match.pk, match.seq, search.answer.result())
                if played.waiting_for_bot and played.timing.is_live:
                    _claim(played.pk, played.seq).release(LIVE_PAUSE_SECONDS)
            claim.release()
        except (NoAnswer, RulesError) as error:
            if claim.failures >= MAX_ATTEMPTS:
                raise
            logger.warning("The computer found no action in match %s, and will retry: %s", match.pk, error)
            claim.release(failures=claim.failures + 1)
