"""The parts of a board that most viewers and most moves leave the same, each rendered once."""

from collections.abc import Hashable
from functools import lru_cache

from django.conf import settings
from django.template.loader import render_to_string
from django.utils.translation import get_language


def render_part(name: str, **values: Hashable) -> str:
    """The template sees only `values`, so nothing else can make its text out of date."""
    return _render(name, get_language(), **values)


@lru_cache(maxsize=0 if settings.DEBUG else 1024, typed=True)
def _render(name: str, language: str, **values: Hashable) -> str:
    return render_to_string(name, values)
