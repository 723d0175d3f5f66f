from collections.abc import Hashable
from functools import lru_cache

from django import template
from django.conf import settings
from django.template.loader import render_to_string
from django.utils.translation import get_language

register = template.Library()


@register.simple_tag
def cached_include(name: str, **values: Hashable) -> str:
    """Like `include ... only`, for a part of a board that most viewers and most moves leave the same."""
    return _render(name, get_language(), **values)


@lru_cache(maxsize=0 if settings.DEBUG else 1024, typed=True)
def _render(name: str, language: str, **values: Hashable) -> str:
    return render_to_string(name, values)
