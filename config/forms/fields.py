from django import forms
from django.utils.text import normalize_newlines


class MultilineField(forms.CharField):
    """Counts a line break as one character, as `maxlength` does, although browsers send it as two."""

    widget = forms.Textarea

    def to_python(self, value: object) -> str:
        return normalize_newlines(super().to_python(value) or "")
