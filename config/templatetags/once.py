import secrets

from django import template
from django.utils.html import format_html

from config.forms.once import FIELD

register = template.Library()


@register.simple_tag
def once() -> str:
    """Makes its form count once: see accounts/once.py. It needs no `load`, like `csrf_token`."""
    return format_html('<input type="hidden" name="{}" value="{}">', FIELD, secrets.token_hex(32))
