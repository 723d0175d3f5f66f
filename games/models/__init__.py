"""Groups, and matches with their seats and logs. Only games.services writes matches."""

from .choices import CLOCKS, LIVE_CLOCKS, SLOW_CLOCKS, CasualReason, Clock, EndReason, LeaveReason, Status
from .group import Group, Member
from .kinds import PRACTICE_KINDS, Kind
from .log import Event
from .match import Match
from .seat import Seat
from .terms import SEATS, Terms
from .time import SiteClock, Vacation
