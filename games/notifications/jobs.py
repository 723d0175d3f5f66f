from games.background.runner import Job

from . import cleanup, deadlines, delivery, refused_addresses, resuming

JOBS = [
    Job(delivery.send_due, every_seconds=5),
    Job(deadlines.queue_warnings, every_seconds=60),
    Job(resuming.queue_waiting, every_seconds=10),
    Job(refused_addresses.tell_refused, every_seconds=10),
    Job(cleanup.clear_old_notices, every_seconds=3600),
]
