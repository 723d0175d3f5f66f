from django import template

from games.fragments import clocks

register = template.Library()


@register.simple_tag
def clock_formats() -> dict[str, str]:
    """For countdown.js, which reads them from its bundle's tag."""
    return clocks.formats()
