from games.background.runner import Job
from games.services.locking import computer_has_turn

from . import turns

JOBS = [Job(turns.play_due, every_seconds=0.25, wake=computer_has_turn)]
