from games.background.runner import Job

from . import clearing, deadlines, delivery, refusals, resuming

JOBS = [
    Job(delivery.send_due, every_seconds=5),
    Job(deadlines.queue_warnings, every_seconds=60),
    Job(resuming.queue_waiting, every_seconds=10),
    Job(refusals.tell_refused, every_seconds=10),
    Job(clearing.clear_old_notices, every_seconds=3600),
]
