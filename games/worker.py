"""Gathers the features' background jobs."""

from accounts.sessions import clear_sessions
from games.background.runner import Job
from games.children import jobs as children
from games.computer import jobs as computer
from games.hosting import jobs as hosting
from games.moderation import jobs as moderation
from games.notifications import jobs as notifications
from games.personal_data.old_guests import clear_old_guests
from games.ratings import jobs as ratings
from games.reviews import jobs as reviews
from games.services import jobs as services
from games.tournaments import jobs as tournaments
from games.vacation import jobs as vacation

JOBS = [
    *services.JOBS,
    *children.JOBS,
    *computer.JOBS,
    *hosting.JOBS,
    *moderation.JOBS,
    *notifications.JOBS,
    *ratings.JOBS,
    *reviews.JOBS,
    *tournaments.JOBS,
    *vacation.JOBS,
    Job(clear_old_guests, every_seconds=3600),
    Job(clear_sessions, every_seconds=3600),
]

SERVER_JOBS = [services.SERVER_HEARTBEAT, *hosting.SERVER_JOBS]
"""Every web server runs these, with or without a worker."""
