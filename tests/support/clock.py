from datetime import timedelta

from django.utils import timezone

from games.models import SiteClock
from games.services import uptime


class ControlledClock:
    def __init__(self, traveller):
        self.traveller = traveller
        uptime.record_server_heartbeat()

    def advance(self, **span):
        """Time passes while a server is beating."""
        self.traveller.shift(timedelta(**span))
        SiteClock.objects.update(served_at=timezone.now())

    def outage(self, **span):
        """Time passes with no server up."""
        self.traveller.shift(timedelta(**span))
