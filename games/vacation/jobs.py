from games.background.runner import Job

from . import vacation

JOBS = [
    Job(vacation.end_overdue, every_seconds=10),
]
