from games.background.runner import Job

from . import rounds

JOBS = [Job(rounds.advance_due, every_seconds=1)]
