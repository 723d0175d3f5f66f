"""Players' names in what people write. They are stored as ids, so deleting an account erases its name.

A name can also be an ordinary word, so only the names of those whom a text concerns become ids.
`TextWithNames` does that when a row is saved, and the template filter `with_names` puts the names back.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator
from itertools import groupby
from typing import Any

from django.db import models
from django.db.models import QuerySet

from . import spelling
from .models import User
from .names import MAX_LENGTH, SEPARATORS

MENTION = re.compile(r"⟦(\d+)([luc]?)⟧")
"""An account's id, and the letter case that was typed, which is kept as a name can be an ordinary word."""

TYPED_BRACKET = "⟦⟧"
"""Stands for a ⟦ that was typed, so that nobody can type an id."""

CASES: dict[str, Callable[[str], str]] = {"": str, "l": str.lower, "u": str.upper, "c": str.capitalize}

# `createsuperuser` allows more than signing up does.
NAME_SIGNS = {*SEPARATORS, "@", "+"}
MAX_SUPERUSER_LENGTH = 150


class Stored(str):
    """A text whose names are already ids."""


class TextWithNames(models.TextField):
    """Takes text as it was typed. Its model's `players_concerned()` says whose names become ids."""

    def pre_save(self, model_instance: Any, add: bool) -> str:
        text = getattr(model_instance, self.attname)
        if text and not isinstance(text, Stored):
            text = to_ids(text, model_instance.players_concerned())
            setattr(model_instance, self.attname, text)
        return text

    def from_db_value(self, value: str | None, *arguments: Any) -> Stored | None:
        return None if value is None else Stored(value)


def to_ids(text: str, among: QuerySet[User]) -> Stored:
    """The text to store, with the names of the players `among` as ids."""
    return Stored(_names_to_ids(text.replace("⟦", TYPED_BRACKET), among))


def add_ids(stored: str, among: QuerySet[User]) -> Stored:
    """A stored text, with the names of more players as ids."""
    parts = re.split(r"(⟦\w*⟧)", stored)
    return Stored("".join(part if n % 2 else _names_to_ids(part, among) for n, part in enumerate(parts)))


def _names_to_ids(text: str, among: QuerySet[User]) -> str:
    spans = {(start, end): spelling.fold(text[start:end]) for start, end in _possible_names(text)}
    players = among.filter(kind=User.Kind.PERSON)
    named = players.in_bulk(set(spans.values()), field_name="name_folded")
    parts, done = [], 0
    for (start, end), folded in spans.items():
        if start >= done and (player := named.get(folded)):
            case = next(
                (key for key, cased in CASES.items() if cased(player.username) == text[start:end]), ""
            )
            parts += [text[done:start], f"⟦{player.pk}{case}⟧"]
            done = end
    return "".join(parts) + text[done:]


def to_names(text: str, loaded: Iterable[User] = ()) -> str:
    """A stored text with names in place of ids. One query, if it names anyone who is not `loaded`."""
    known = {player.pk: player for player in loaded}
    known |= User.objects.in_bulk(ids_in(text) - known.keys())

    def name(mention: re.Match[str]) -> str:
        player = known.get(int(mention[1]))
        if player is None:
            return str(User.Kind.DELETED.label)
        if player.kind != User.Kind.PERSON:
            return player.display_name
        return CASES[mention[2]](player.username)

    return MENTION.sub(name, text).replace(TYPED_BRACKET, "⟦")


def ids_in(text: str) -> set[int]:
    return {int(pk) for pk, _case in MENTION.findall(text)}


def _possible_names(text: str) -> Iterator[tuple[int, int]]:
    """The start and end of each run of whole words that could be a name: leftmost, then longest first."""
    letters = [char.isalnum() or unicodedata.category(char).startswith("M") for char in text] + [False]
    for allowed, run in groupby(range(len(text)), lambda at: letters[at] or text[at] in NAME_SIGNS):
        positions = list(run)
        starts = [at for at in positions if allowed and letters[at] and not letters[at - 1]]
        for start in starts:
            # The longest names are only sought where a word begins, which bounds the work.
            longest = MAX_SUPERUSER_LENGTH if start == starts[0] else MAX_LENGTH
            for end in range(min(start + longest, positions[-1] + 1), start + 1, -1):
                if not (letters[end - 1] and letters[end]):
                    yield start, end
