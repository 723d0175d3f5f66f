"""What differs between installations: addresses, storage and services. See docs/operators/settings.md."""

import functools
import hashlib
import os
from pathlib import Path
from typing import Any

from django.core.exceptions import ImproperlyConfigured
from django.utils.functional import lazy
from environ import Env

from config import datadir

from .reading import is_on_loopback, read_email_address, read_text, read_url, read_whole_number
from .site_address import host_of, read_allowed_hosts, read_base_url

DATA_DIR = Path(os.environ.get("TESSERA_DATA_DIR") or "~/.local/share/tessera").expanduser().resolve()
DEBUG = Env.parse_value(read_text("TESSERA_DEBUG"), bool)
SECRET_KEY = os.environ.get("TESSERA_SECRET_KEY") or lazy(datadir.secret_key, str)(DATA_DIR)

# Without TESSERA_BASE_URL, `serve` sets BASE_URL to the address that it listens on.
_base_url = read_base_url("TESSERA_BASE_URL")
BASE_URL_IS_SET = bool(_base_url)
BASE_URL = _base_url or "http://127.0.0.1:8000"
_host = host_of(_base_url) if _base_url else "localhost"
ALLOWED_HOSTS = [_host, "localhost", "127.0.0.1", "[::1]", *read_allowed_hosts("TESSERA_ALLOWED_HOSTS")]
CSRF_TRUSTED_ORIGINS = [_base_url] if _base_url else []

HTTPS = _base_url.startswith("https:")
TRUSTED_PROXIES = read_whole_number("TESSERA_TRUSTED_PROXIES", 1 if HTTPS else 0)
if HTTPS:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # These ask for HSTS on subdomains and for preloading, which would take http from the host's other sites.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

DATABASE_URL = read_url("DATABASE_URL", ["postgres", "postgresql"], Env.db_url_config)
_database: dict[str, Any]
if DATABASE_URL:
    _database = Env.db_url_config(DATABASE_URL)
    _pool = {"min_size": 2, "max_size": max(2, read_whole_number("TESSERA_DB_POOL", 16)), "timeout": 5}
    _pool["reconnect_timeout"] = 5  # Otherwise it backs off for minutes after the database has returned.
    _database["OPTIONS"] = {**_database.get("OPTIONS", {}), "pool": _pool}
    _database["CONN_HEALTH_CHECKS"] = True
    # libpq's default falls back to plain text. It never uses TLS on a Unix socket, whatever the mode.
    if not is_on_loopback(_database) and not read_text("PGSSLMODE"):
        _database["OPTIONS"].setdefault("sslmode", "require")
else:
    _database = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": DATA_DIR / "tessera.sqlite3",
        "CONN_MAX_AGE": 3600,  # A connection reads the statistics only when it opens.
        # SQLite has no row locks: taking the write lock at BEGIN makes writers queue instead of fail.
        "OPTIONS": {
            "transaction_mode": "IMMEDIATE",
            "timeout": 15,
            "init_command": "PRAGMA journal_mode=WAL",
        },
    }
DATABASES = {"default": _database}


@functools.cache
def _redis_prefix() -> str:
    """The same on all servers of a site, and different for each site, so that sites can share a Redis."""
    site = f"{SECRET_KEY}:{_database['NAME']}"
    return f"tessera-{hashlib.sha256(site.encode()).hexdigest()[:16]}"


REDIS_URL = read_url("REDIS_URL", ["redis", "rediss", "unix"])
CHANNEL_LAYERS: dict[str, Any]
CACHES: dict[str, Any]
if REDIS_URL:
    # The list-based Redis layer loses idle receivers and does not survive a restart of Redis.
    CHANNEL_LAYERS = {
        "default": {
            "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
            "CONFIG": {"hosts": [REDIS_URL], "prefix": lazy(_redis_prefix, str)()},
        }
    }
    CACHES = {
        "default": {
            "BACKEND": "config.cache.SharedCache",
            "LOCATION": REDIS_URL,
            "KEY_PREFIX": lazy(_redis_prefix, str)(),
            "OPTIONS": {"socket_connect_timeout": 1, "socket_timeout": 1},
        }
    }
else:
    CHANNEL_LAYERS = {
        "default": {"BACKEND": "channels.layers.InMemoryChannelLayer", "CONFIG": {"capacity": 10_000}}
    }
    CACHES = {"default": {"BACKEND": "config.cache.MemoryCache"}}
# For blocks of templates that their keys fully describe. An upgrade empties it.
CACHES["process"] = {
    "BACKEND": "django.core.cache.backends." + ("dummy.DummyCache" if DEBUG else "locmem.LocMemCache"),
    "LOCATION": "templates",
    "OPTIONS": {"MAX_ENTRIES": 500},
}

EMAIL_URL = read_url("EMAIL_URL", ["smtp", "smtp+tls", "smtp+ssl", "smtps"])
if EMAIL_URL:
    _mail = Env.email_url_config(EMAIL_URL)
    if not _mail["EMAIL_HOST"]:
        raise ImproperlyConfigured(
            "EMAIL_URL must name a host, like smtp+tls://name:password@mail.example.org:587"
        )
    if EMAIL_URL.startswith("smtps:"):  # It means TLS from the first byte, but django-environ reads STARTTLS.
        _mail |= {"EMAIL_USE_TLS": False, "EMAIL_USE_SSL": True}
    vars().update(_mail, EMAIL_PORT=_mail["EMAIL_PORT"] or (465 if _mail.get("EMAIL_USE_SSL") else 25))
else:
    EMAIL_BACKEND = "games.notifications.mail.folder.FolderBackend"
EMAIL_TIMEOUT = 20
DEFAULT_FROM_EMAIL = read_email_address("TESSERA_FROM_EMAIL", f"tessera@{_host}")

_backups = read_text("TESSERA_BACKUP_DIR")
DAILY_BACKUPS = _backups.lower() != "off"
BACKUP_DIR = Path(_backups).expanduser().resolve() if _backups and DAILY_BACKUPS else DATA_DIR / "backups"
HEARTBEAT_URL = read_url("TESSERA_HEARTBEAT_URL", ["https", "http"])

SCREENINGS_PER_DAY = read_whole_number("TESSERA_SCREENINGS_PER_DAY", 100)
ALLOW_PRIVATE_HOOKS = Env.parse_value(read_text("TESSERA_ALLOW_PRIVATE_HOOKS"), bool)
API_CALLS_PER_MINUTE = read_whole_number("TESSERA_API_CALLS_PER_MINUTE", 1200)
