"""`make bench`: every benchmark of speed and size. See docs/developers/performance.md."""

import subprocess
import sys

NAMES = [
    "server",
    "moves",
    "long",
    "classroom",
    "phone",
    "first_visit",
    "crowd",
    "restart",
    "computer",
    "screening",
    "alerts",
    "tournaments",
    "watchers",
    "engines",
    "weight",
    "taps",
    "shortcuts",
    "ratings",
    "home",
    "lobby_pages",
    "ladder_pages",
    "admin_pages",
    "refusals",
    "memory",
]

failed = []
for name in sys.argv[1:] or NAMES:
    print(f"\n== {name}", flush=True)
    if subprocess.run([sys.executable, "-m", f"tests.benchmarks.{name}"]).returncode:
        failed.append(name)
sys.exit(f"Failed, or short of a target: {', '.join(failed)}" if failed else 0)
