from games.background.runner import Job

from . import locking, rounds

JOBS = [Job(rounds.advance_due, every_seconds=1, wake=locking.work_is_due)]
