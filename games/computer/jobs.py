from games.background.runner import Job
from games.services.locking import computer_has_turn

from . import guests, turns

JOBS = [
    Job(turns.play_due, every_seconds=0.25, wake=computer_has_turn),
    Job(guests.clear_old_guests, every_seconds=3600),
]
