"""Forms in the site's look."""

from typing import Any

from django import forms
from django.forms.renderers import TemplatesSetting


class FormRenderer(TemplatesSetting):
    form_template_name = "forms/form.html"
    field_template_name = "forms/field.html"


class Choices(forms.RadioSelect):
    """Radio buttons one below the other, for long labels."""

    template_name = "forms/choices.html"


class Segmented(Choices):
    """Radio buttons drawn as one bar, for a few short labels."""

    def __init__(self, attrs: dict[str, Any] | None = None, choices: Any = ()) -> None:
        super().__init__({"class": "segmented", **(attrs or {})}, choices)
