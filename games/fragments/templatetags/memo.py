"""Caches rendered text in the process, where Django's `{% cache %}` would ask Redis.

The `shortcuts` benchmark measures what it saves.
"""

from collections.abc import Hashable

from django import template
from django.template.base import FilterExpression, NodeList, Parser, Token
from django.utils.translation import get_language

register = template.Library()

MAX_ENTRIES = 1000


class MemoNode(template.Node):
    def __init__(self, inputs: dict[str, FilterExpression], nodelist: NodeList) -> None:
        self.inputs, self.nodelist = inputs, nodelist
        self.rendered: dict[Hashable, str] = {}

    def render(self, context: template.Context) -> str:
        values = {name: each.resolve(context, ignore_failures=True) for name, each in self.inputs.items()}
        key = (get_language(), *values.values())
        text = self.rendered.get(key)
        if text is None:
            if len(self.rendered) >= MAX_ENTRIES:
                self.rendered.clear()
            text = self.rendered[key] = self.nodelist.render(context.new(values))
        return text


@register.tag
def memo(parser: Parser, token: Token) -> MemoNode:
    """`{% memo a b=c.d %}…{% endmemo %}` renders once for each language and each value of `a` and `b`.

    The inside sees no other variable, so it cannot show one viewer's to another.
    """
    nodelist = parser.parse(("endmemo",))
    parser.delete_first_token()
    pairs = [each.partition("=") for each in token.split_contents()[1:]]
    return MemoNode({name: parser.compile_filter(value or name) for name, _, value in pairs}, nodelist)
