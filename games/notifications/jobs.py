from games.background.runner import Job

from . import cleanup, deadlines, outbox
from .alerts import delivery as alert_delivery
from .mail import delivery as mail_delivery
from .mail import refused_addresses, resuming

JOBS = [
    Job(alert_delivery.send_alerts, every_seconds=1, wake=outbox.alerts_are_due),
    Job(mail_delivery.send_due, every_seconds=5),
    Job(deadlines.queue_warnings, every_seconds=5),
    Job(resuming.queue_waiting, every_seconds=10),
    Job(refused_addresses.tell_refused, every_seconds=10),
    Job(cleanup.clear_old_notices, every_seconds=3600),
]
