from django import template

from accounts import mentions

register = template.Library()
register.filter("with_names", mentions.to_names)
