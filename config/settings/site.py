"""The settings that are the same on every installation."""

from pathlib import Path

from csp.constants import NONE, SELF

from .environment import DATA_DIR

_PACKAGE = Path(__file__).resolve().parent.parent
# The wheel carries the templates inside this package; a checkout keeps them beside it.
TEMPLATE_DIR = _PACKAGE / "templates" if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent / "templates"

INSTALLED_APPS = [
    "config",
    "games",
    "games.chat",
    "games.children",
    "games.computer",
    "games.exercises",
    "games.following",
    "games.fragments",
    "games.groups",
    "games.hosting",
    "games.joining",
    "games.lessons",
    "games.live",
    "games.lobby",
    "games.matches",
    "games.moderation",
    "games.notes",
    "games.notifications",
    "games.practice",
    "games.puzzles",
    "games.ratings",
    "games.reviews",
    "games.setup",
    "games.tournaments",
    "accounts",
    "allauth",
    "allauth.account",
    "allauth.mfa",
    "django.forms",
    "games.moderation.apps.AdminConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django_htmx",
    "template_partials",
]

MIDDLEWARE = [
    "config.server.proxy.check_headers",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "config.http.middleware.missing_static_file",
    "django.middleware.gzip.GZipMiddleware",
    "csp.middleware.CSPMiddleware",
    "config.http.middleware.utf8",
    "django.middleware.locale.LocaleMiddleware",
    "config.forms.once.count_forms_once",  # Before any that sets cookies, so that it caches those too.
    "accounts.cookies.SiteSessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "config.display.middleware.locale",
    "accounts.middleware.tell_suspended",
    "allauth.account.middleware.AccountMiddleware",
    "games.live.middleware.RefusePagesFromBeforeRestore",
    "games.joining.middleware.PrivateSite",
    "accounts.middleware.GuestsAsVisitors",
    "games.children.middleware.ChildrensPages",
]

# Room for the largest record. Uploads stay in memory, as only the data folder may be written to.
DATA_UPLOAD_MAX_MEMORY_SIZE = FILE_UPLOAD_MAX_MEMORY_SIZE = 2 * 1024 * 1024

ROOT_URLCONF = "config.urls"
ASGI_APPLICATION = "config.asgi.application"
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [TEMPLATE_DIR],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["config.forms.once", "games.live.templatetags.generation"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("fr", "Français")]
LOCALE_PATHS = [_PACKAGE / "locale"]
TIME_ZONE = "UTC"

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
BUNDLE_ROOT = DATA_DIR / "bundles"
STATICFILES_FINDERS = [
    "django.contrib.staticfiles.finders.FileSystemFinder",
    "django.contrib.staticfiles.finders.AppDirectoriesFinder",
    "config.bundles.BundleFinder",
]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.InMemoryStorage"},
    "staticfiles": {"BACKEND": "config.storage.StaticStorage"},
}

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [NONE],
        "script-src": [SELF],
        "style-src": [SELF],
        "img-src": [SELF, "data:"],
        "connect-src": [SELF],
        "manifest-src": [SELF],
        "worker-src": [SELF],
        "form-action": [SELF],
        "base-uri": [NONE],
        "frame-ancestors": [NONE],
    }
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "config.logs.Formatter",
            "format": "{asctime} {levelname} {name}: {message}",
            "style": "{",
        }
    },
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["console"], "level": "WARNING"},
    # 4xx responses are normal, so they are not logged.
    "loggers": {"django": {"handlers": [], "level": "WARNING"}, "django.request": {"level": "ERROR"}},
}
