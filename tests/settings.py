"""The site's own settings, on a throwaway data folder."""

import atexit
import gc
import os
import shutil
import tempfile

from config.cli import OBJECTS_BETWEEN_COLLECTIONS

gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
os.environ["TESSERA_DATA_DIR"] = tempfile.mkdtemp(prefix="tessera-test-")
atexit.register(shutil.rmtree, os.environ["TESSERA_DATA_DIR"], ignore_errors=True)
# A developer's shell may point at a real site. Only TEST_-prefixed services are used.
for name in ("DATABASE_URL", "REDIS_URL", "EMAIL_URL", "TESSERA_BASE_URL", "TESSERA_ALLOW_PRIVATE_HOOKS"):
    os.environ[name] = os.environ.get(f"TEST_{name}", "")
# Otherwise any test that runs the worker, or starts a server, would search its rated matches.
os.environ["TESSERA_SCREENINGS_PER_DAY"] = "0"
os.environ.update(TESSERA_BACKUP_DIR="off", TESSERA_HEARTBEAT_URL="")

from config.settings import *  # noqa: E402, F403
from config.settings import CACHES, CHANNEL_LAYERS, DATA_DIR, DATABASES, STATIC_ROOT  # noqa: E402

if "sqlite" in DATABASES["default"]["ENGINE"]:
    # A file, not memory, so that races between threads behave as they do in production.
    DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"

# Pages offer what a site with mail does. The test runner's own backend keeps the messages.
EMAIL_URL = os.environ["EMAIL_URL"] or "smtp://mail.invalid"

STATIC_ROOT.mkdir()
(DATA_DIR / "secret_key").write_text("The computer's choices depend on it, so it is the same in every run.")
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]

if os.environ["REDIS_URL"]:
    # Test processes that run side by side each get their own cache and their own pushes.
    process = int(os.environ.get("PYTEST_XDIST_WORKER", "gw0")[2:])
    CACHES["default"]["LOCATION"] = f"{os.environ['REDIS_URL'].rpartition('/')[0]}/{process}"
    CHANNEL_LAYERS["default"]["CONFIG"]["prefix"] = f"test{process}"
