"""Translated colours. In a sentence, a colour only describes a token or a die, so one gender is enough."""

from django.utils.translation import pgettext, pgettext_lazy

COLOUR_NAMES = {
    "W": pgettext_lazy("a seat, named by its colour", "White"),
    "P": pgettext_lazy("a seat, named by its colour", "Purple"),
    "G": pgettext_lazy("a seat, named by its colour", "Green"),
    "Y": pgettext_lazy("a seat, named by its colour", "Yellow"),
    "R": pgettext_lazy("a seat, named by its colour", "Red"),
    "B": pgettext_lazy("a seat, named by its colour", "Blue"),
    "K": pgettext_lazy("a seat, named by its colour", "Black"),
}
_WORDS = {
    "W": pgettext_lazy("colour in a sentence, masculine singular", "white"),
    "P": pgettext_lazy("colour in a sentence, masculine singular", "purple"),
    "G": pgettext_lazy("colour in a sentence, masculine singular", "green"),
    "Y": pgettext_lazy("colour in a sentence, masculine singular", "yellow"),
    "R": pgettext_lazy("colour in a sentence, masculine singular", "red"),
    "B": pgettext_lazy("colour in a sentence, masculine singular", "blue"),
    "K": pgettext_lazy("colour in a sentence, masculine singular", "black"),
}


def colour_name(colour: str) -> str:
    """As a label, or as the name of its seat: "White"."""
    return str(COLOUR_NAMES[colour])


def colour_word(colour: str) -> str:
    """Inside a sentence: "white"."""
    return str(_WORDS[colour])


def all_of(words: list[str]) -> str:
    return _listed(words, pgettext("the end of a list", "%(others)s and %(last)s"))


def any_of(words: list[str]) -> str:
    return _listed(words, pgettext("the end of a list", "%(others)s or %(last)s"))


def _listed(words: list[str], ending: str) -> str:
    return ending % {"others": ", ".join(words[:-1]), "last": words[-1]} if len(words) > 1 else "".join(words)
