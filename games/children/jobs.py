from games.background.runner import Job

from . import expiry

JOBS = [Job(expiry.delete_closed, every_seconds=60), Job(expiry.delete_unused, every_seconds=3600)]
