from typing import Any

from django import forms
from django.utils.text import normalize_newlines

KEPT_UNTIL_SENT = {"data-unsent": True, "autocomplete": "off"}
"""For unsent.js. Left to itself, the browser would put the text back for whoever is logged in by then."""


class MultilineField(forms.CharField):
    """Counts a line break as one character, as `maxlength` does, although browsers send it as two."""

    widget = forms.Textarea

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        return super().widget_attrs(widget) | KEPT_UNTIL_SENT

    def to_python(self, value: object) -> str:
        return normalize_newlines(super().to_python(value) or "")
