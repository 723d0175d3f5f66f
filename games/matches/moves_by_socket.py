"""Moves that a match's page sends on its socket, which saves the work of a request.

The page sends by POST whatever is not played here. That reply has the board, or leads to the log-in page.
"""

import logging
import re
from functools import partial

from django.utils import translation

from accounts import outsiders
from accounts.models import User
from config.forms import once
from config.refusals import Refusal
from games.live import frames
from games.live.consumers import PageConsumer
from games.live.reads import with_connection
from games.live.sockets import Socket
from games.services import play

logger = logging.getLogger(__name__)

MOVE = re.compile(r"play (?P<seq>[0-9]{1,9}) (?P<takebacks>[0-9]{1,9}) (?P<action>.{1,200})")


class MatchConsumer(PageConsumer):
    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        move = MOVE.fullmatch(text_data or "")
        if not (move and self.socket and self.socket.user_id):
            await super().receive(text_data, bytes_data)
        elif await self._count_message():
            played, reason = await self._try_to_play(self.socket, move)
            if played:  # Quick play is no flood. The limit on an address's requests still counts it.
                self.messages_this_minute -= 1
            await self.send(frames.outcome(int(move["seq"]), played, reason))

    async def _try_to_play(self, socket: Socket, move: re.Match[str]) -> tuple[int | None, str]:
        """The revision that it made, whose boards have been pushed. Or None, with any reason."""
        work = partial(with_connection, self._play, socket, move)
        try:
            return await self.scope["run_move"](work) or (None, "")  # From config/server/limits.py.
        except Exception:
            logger.exception("A move on a socket failed")
            return None, ""

    def _play(self, socket: Socket, move: re.Match[str]) -> tuple[int | None, str]:
        user = self._read_user()
        if not isinstance(user, User) or self._is_outdated(user) or outsiders.is_shut_out(user):
            return None, ""
        assert socket.match_id is not None
        seq, takebacks = int(move["seq"]), int(move["takebacks"])
        with translation.override(socket.language):
            try:
                match = play.act(socket.match_id, user, seq, move["action"], takebacks=takebacks)
            except Refusal as error:
                return None, str(error)
        once.forget_last_form(self.scope["cookies"])
        return match.revision, ""
