from games.background.runner import Job

from . import cleanup, deadlines, delivery, live_wanted, outbox, pending
from .mail import refused_addresses, resuming

JOBS = [
    Job(deadlines.queue_warnings, every_seconds=5),
    Job(live_wanted.queue_alerts, every_seconds=5),
    Job(resuming.queue_waiting, every_seconds=10),
    Job(pending.follow_changed_settings, every_seconds=5),
    Job(delivery.send_due, every_seconds=1, wake=outbox.alerts_are_due),
    Job(refused_addresses.tell_refused, every_seconds=10),
    Job(cleanup.clear_old_notices, every_seconds=3600),
]
