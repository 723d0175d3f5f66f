from games.background.runner import Job

from . import arrivals, leaving, lobby, statistics, uptime

SERVER_HEARTBEAT = Job(uptime.record_server_heartbeat, uptime.BEAT_SECONDS)
"""Run by web servers only: it records that players can reach the site."""

JOBS = [
    Job(leaving.time_out_overdue, every_seconds=0.5),
    Job(arrivals.check_all, every_seconds=1),
    Job(lobby.expire_stale, every_seconds=10),
    Job(lobby.merge_waiting, every_seconds=2),
    Job(uptime.record_worker_heartbeat, every_seconds=5),
    Job(statistics.analyse, every_seconds=24 * 3600),
]
