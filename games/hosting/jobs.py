from config.backups import automatic
from games.background.runner import Job

from . import daily_backup, heartbeat

JOBS = [Job(daily_backup.make_if_due, every_seconds=60)]

SERVER_JOBS = [
    # From a web server, so that it stops with the pages, and not only with the worker.
    Job(heartbeat.call_if_well, heartbeat.EVERY_SECONDS),
    # The server that upgrades the site has a copy in its own data folder, even if it has no worker.
    Job(automatic.expire, every_seconds=3600),
]
