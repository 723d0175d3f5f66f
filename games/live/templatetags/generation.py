"""Naming the data's generation in pages and forms. These tags are built in, so they need no `load`."""

from django import template
from django.template.defaulttags import CsrfTokenNode
from django.utils.html import format_html

from games.live import restores

register = template.Library()
register.simple_tag(restores.generation)


@register.simple_tag(takes_context=True)
def csrf_token(context: template.Context) -> str:
    """Replaces Django's tag, so that every form names its generation, in the admin and without JavaScript."""
    token, current = CsrfTokenNode().render(context), restores.generation()
    if not current:
        return token
    return format_html('{}<input type="hidden" name="{}" value="{}">', token, restores.FIELD, current)
