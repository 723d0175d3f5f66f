"""Caches rendered text in the process, where Django's `{% cache %}` would ask Redis.

The `shortcuts` benchmark measures what it saves.
"""

from collections.abc import Hashable

from django import template
from django.template.base import NodeList, Parser, Token
from django.utils.translation import get_language

register = template.Library()

MAX_ENTRIES = 1000


class MemoNode(template.Node):
    def __init__(self, names: list[str], nodelist: NodeList) -> None:
        self.names, self.nodelist = names, nodelist
        self.rendered: dict[Hashable, str] = {}

    def render(self, context: template.Context) -> str:
        values = {name: context.get(name) for name in self.names}
        key = (get_language(), *values.values())
        text = self.rendered.get(key)
        if text is None:
            if len(self.rendered) >= MAX_ENTRIES:
                self.rendered.clear()
            text = self.rendered[key] = self.nodelist.render(context.new(values))
        return text


@register.tag
def memo(parser: Parser, token: Token) -> MemoNode:
    """`{% memo a b %}…{% endmemo %}` renders once for each language and each value of `a` and `b`.

    The inside sees no other variable, so it cannot show one viewer's to another.
    """
    nodelist = parser.parse(("endmemo",))
    parser.delete_first_token()
    return MemoNode(token.split_contents()[1:], nodelist)
