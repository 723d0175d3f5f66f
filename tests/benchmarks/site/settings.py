"""The real settings, with the baseline's pages added."""

from config.settings import *  # noqa: F403

ROOT_URLCONF = "tests.benchmarks.site.urls"
