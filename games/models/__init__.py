"""Matches, their seats and their logs. Only games.services writes them."""

from .choices import CLOCKS, SLOW_CLOCKS, CasualReason, Clock, EndReason, LeaveReason, Status
from .kinds import PRACTICE_KINDS, Kind
from .log import Event
from .match import Match
from .seat import Seat
from .terms import SEATS, Terms
from .time import SiteClock, Vacation
