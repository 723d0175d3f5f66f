"""The real settings, but with fixed dice, quick password hashes, and the tests' database if it is named."""

import os

from config.settings import *  # noqa: F403
from config.settings import DATA_DIR, DATABASES, MIDDLEWARE

DATABASES["default"]["NAME"] = os.environ.get("TEST_DATABASE_NAME", DATABASES["default"]["NAME"])
if "sqlite" in DATABASES["default"]["ENGINE"]:
    DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF"
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
ALLOW_PRIVATE_HOOKS = True  # The tests' receivers are on loopback.
# A test changes the site's scripts by putting one here.
(DATA_DIR / "upgrade").mkdir(exist_ok=True)
STATICFILES_DIRS = [DATA_DIR / "upgrade"]
ROOT_URLCONF = "tests.browser.urls"
MIDDLEWARE = ["tests.browser.proxy.lose_replies", *MIDDLEWARE]
