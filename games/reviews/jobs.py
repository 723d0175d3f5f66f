from games.background.runner import Job

from . import analysis

JOBS = [Job(analysis.analyse_due, every_seconds=1)]
