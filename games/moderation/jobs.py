from games.background.runner import Job

from .fair_play import screening

JOBS = [Job(screening.screen_due, every_seconds=300)]
