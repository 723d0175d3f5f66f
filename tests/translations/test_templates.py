"""No template holds words of its own outside the translation tags."""

import re

import pytest
from django.template.base import Lexer, TokenType

from tests.support.server import ROOT, SOURCE_FOLDERS
from tests.support.visible import visible_texts

pytestmark = pytest.mark.standalone

NAMES = {"Tessera", "Otrixx", "DiTiC", "HTTP"}
# Blocks that are filled into a tag of their parent, a tag whose own name is computed, and a style sheet.
NOT_TEXT = re.compile(r"{% block (layout|root) %}.*?{% endblock %}|</?{%[^>]*>|<style[^<]*</style>")


def unmarked_words(template):
    kept, inside = [], False
    for token in Lexer(NOT_TEXT.sub("", template)).tokenize():
        if token.token_type == TokenType.BLOCK:
            if tag := re.match(r"(end)?(blocktrans|comment)", token.contents):
                inside = not tag[1]
        elif token.token_type == TokenType.TEXT and not inside:
            kept.append(token.contents)
    texts = visible_texts(" ".join(kept))
    return [word for text in texts for word in re.findall(r"[^\W\d_]{2,}", text) if word not in NAMES]


@pytest.mark.parametrize(
    ("template", "words"),
    [
        ("<p>{% if won %}You win{% endif %}</p>", ["You", "win"]),
        ('<button aria-label="Close" class="small">×</button>', ["Close"]),
        ("Hello {{ name }}", ["Hello"]),
        ('<p title="{% translate "Yes" %}">{% blocktranslate %}No{% endblocktranslate %}{# why #}</p>', []),
    ],
)
def test_the_search_tells_marked_words_from_unmarked(template, words):
    assert unmarked_words(template) == words


def test_every_word_in_a_template_is_marked():
    files = [
        path
        for folder in SOURCE_FOLDERS
        for path in (ROOT / folder).rglob("*")
        if path.suffix in (".html", ".txt")
    ]
    templates = [path for path in files if "templates" in path.relative_to(ROOT).parts]
    assert len(templates) > 100
    found = {str(path.relative_to(ROOT)): unmarked_words(path.read_text()) for path in templates}
    assert {path: words for path, words in found.items() if words} == {}
