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

MOVE = re.compile(r"play (?P<seq>[0-9]{1,9}) (?P<action>.{1,200})")


class MatchConsumer(PageConsumer):
    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        move = MOVE.fullmatch(text_data or "")
        if not (move and self.socket and self.socket.user_id):
            await super().receive(text_data, bytes_data)
        elif await self._count_message():
            seq = int(move["seq"])
            played, reason = await self._try_to_play(self.socket, seq, move["action"])
            if played:  # Quick play is no flood. The limit on an address's requests still counts it.
                self.messages_this_minute -= 1
            await self.send(frames.outcome(seq, played=played, reason=reason))

    async def _try_to_play(self, socket: Socket, seq: int, action: str) -> tuple[bool, str]:
        """Whether it was played, and if not, any reason. The new board is pushed before this returns."""
        work = partial(with_connection, self._play, socket, seq, action)
        try:
            return await self.scope["run_move"](work) or (False, "")  # From config/server/limits.py.
        except Exception:
            logger.exception("A move on a socket failed")
            return False, ""

    def _play(self, socket: Socket, seq: int, action: str) -> tuple[bool, str]:
        user = self._read_user()
        if not isinstance(user, User) or self._is_outdated(user) or outsiders.is_shut_out(user):
            return False, ""
        assert socket.match_id is not None
        with translation.override(socket.language):
            try:
                play.act(socket.match_id, user, seq, action)
            except Refusal as error:
                return False, str(error)
        once.forget_last_form(self.scope["cookies"])
        return True, ""
