"""Gathers the features' background jobs."""

from django.core.management import call_command

from games.background.runner import Job
from games.computer import jobs as computer
from games.notifications import jobs as notifications
from games.ratings import jobs as ratings
from games.reviews import jobs as reviews
from games.services import jobs as services
from games.tournaments import jobs as tournaments
from games.vacation import jobs as vacation


def clear_sessions() -> None:
    call_command("clearsessions")


JOBS = [
    *services.JOBS,
    *computer.JOBS,
    *notifications.JOBS,
    *ratings.JOBS,
    *reviews.JOBS,
    *tournaments.JOBS,
    *vacation.JOBS,
    Job(clear_sessions, every_seconds=3600),
]
