"""The services that refuse alerts for a reason that only the site's operator can mend."""

from collections import Counter
from datetime import timedelta
from typing import NamedTuple
from urllib.parse import urlsplit

from django.utils import timezone

from games.notifications.models import Receiver

SHOWN_FOR = timedelta(days=7)
MAX_LISTED = 5


class RefusingService(NamedTuple):
    host: str
    problem: Receiver.Problem
    receivers: int


def refusing_services() -> list[RefusingService]:
    """Those that refused the most receivers' last alerts first."""
    problems = [Receiver.Problem.LIMITED, Receiver.Problem.NO_CONTACT]
    refused = Receiver.objects.filter(problem__in=problems, tried_at__gt=timezone.now() - SHOWN_FOR)
    counts = Counter((urlsplit(each.url).hostname or "", Receiver.Problem(each.problem)) for each in refused)
    return [
        RefusingService(host, problem, count) for (host, problem), count in counts.most_common(MAX_LISTED)
    ]
