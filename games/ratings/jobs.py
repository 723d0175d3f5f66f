from games.background.runner import Job

from . import rebuild, standings

JOBS = [
    Job(rebuild.repair_stale, every_seconds=2),
    Job(standings.recount_due, every_seconds=60),
]
