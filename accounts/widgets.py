"""A public import path of release 1.0. The widgets are in `config.forms.widgets`."""

from config.forms.widgets import Choices, Segmented

__all__ = ["Choices", "Segmented"]
