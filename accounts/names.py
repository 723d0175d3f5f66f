"""Players' names: finding them, which may be taken, and suggesting one."""

import random
import re
import unicodedata
from contextlib import suppress

from confusable_homoglyphs import categories
from django.core.exceptions import ValidationError
from django.db import connection
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from . import bot_mark, spelling
from .models import User

MIN_LENGTH, MAX_LENGTH = 2, 30
SEPARATORS = "-_."
# Names that would pass for the site's staff, also with a number after them.
STAFF_NAMES = "admin administrator administrateur administratrice moderator moderateur moderatrice tessera"
# Names that the site itself shows in place of a player's.
PLACEHOLDER_NAMES = (
    "anonymous anonyme computer ordinateur deleted deletedaccount comptesupprime guest invite "
    "moderation root staff support system systeme you vous"
)
# Scripts that one word may combine.
SCRIPT_MIXES = [{"LATIN", "HAN", "HIRAGANA", "KATAKANA"}, {"LATIN", "HAN", "HANGUL"}]
# Unicode counts these as letters or accents, but they draw nothing.
INVISIBLE = re.compile("[\u115f\u1160\u17b4\u17b5\u180b-\u180f]")


def find_user(name: str) -> User | None:
    """The player of this name, in any letter case. It finds no guest, child or deleted account."""
    name = bot_mark.remove(name.strip())
    if not name.isprintable():
        return None
    return User.objects.filter(name_folded=spelling.fold(name), kind=User.Kind.PERSON).first()


def starting_with(users: QuerySet[User], text: str) -> QuerySet[User]:
    """The users whose name starts with `text`, in any letter case, found through the index of names."""
    start = spelling.fold(text)
    users = users.filter(name_folded__gte=start, name_folded__startswith=start)
    if connection.vendor == "sqlite":
        # SQLite's LIKE uses no index, but it sorts by code point, so a range finds the same rows.
        users = users.filter(name_folded__lt=start + chr(0x10FFFF))
    return users


def clean(name: str) -> str:
    """The name as it will be stored. Raises `ValidationError` with the reason if it is not allowed."""
    name = spelling.composed(name.strip())
    _check_characters(name)
    if _is_reserved(name):
        raise ValidationError(_("This name is reserved for the site itself. Please choose another."))
    if User.objects.filter(name_folded=spelling.fold(name)).exists():
        raise ValidationError(_("This name is already taken. Please choose another."))
    if look_alike := User.objects.filter(name_shape=spelling.shape(name)).first():
        message = _("This name looks too much like %(name)s, which is taken. Please choose another.")
        raise ValidationError(message % {"name": look_alike.username})
    return name


def suggest(text: str) -> str:
    """A free and valid name that is close to `text`. Empty if there is none, or it is reserved."""
    stem = _mended(text)
    if not stem or _is_reserved(stem):
        return ""
    # The random numbers bound the queries for a name that is very common.
    numbers = [2, 3, 4, 5, *(random.randrange(6, limit) for limit in (100, 100, 1000, 10**4, 10**6))]
    separator = "-" if stem[-1].isdecimal() else ""
    for ending in ["", *(f"{separator}{number}" for number in numbers)]:
        with suppress(ValidationError):
            return clean(stem[: MAX_LENGTH - len(ending)] + ending)
    return ""


def _mended(text: str) -> str:
    """Joins the words with hyphens, and drops the characters that a name cannot have."""
    hyphenated = re.sub(r"[\s'’]+", "-", INVISIBLE.sub("", spelling.composed(text)))
    name = ""
    for character in filter(_is_allowed, hyphenated):
        if len(name) < MAX_LENGTH and (name or character.isalnum()) and not _mixes_scripts(name + character):
            name += character
    return re.sub("-+", "-", name).rstrip(SEPARATORS)


def length_error() -> str:
    message = _("A name must have between %(least)d and %(most)d characters.")
    return message % {"least": MIN_LENGTH, "most": MAX_LENGTH}


def _check_characters(name: str) -> None:
    if not MIN_LENGTH <= len(name) <= MAX_LENGTH:
        raise ValidationError(length_error())
    if INVISIBLE.search(name) or not all(map(_is_allowed, name)):
        raise ValidationError(_("A name can only have letters, digits and the signs - _ . with no spaces."))
    if not name[0].isalnum():
        raise ValidationError(_("A name must start with a letter or a digit."))
    if _mixes_scripts(name):
        raise ValidationError(
            _("This name mixes alphabets, so it could look like someone else's. Please use only one.")
        )


def _mixes_scripts(name: str) -> bool:
    scripts = categories.unique_aliases(name) - {"COMMON"}
    return len(scripts) > 1 and not any(scripts <= mix for mix in SCRIPT_MIXES)


def _is_allowed(character: str) -> bool:
    if unicodedata.category(character) in ("Mn", "Mc"):
        # Some scripts write vowels as marks. Accents were already joined to their letters.
        return bool(categories.alias(character) != "INHERITED")
    return character.isalpha() or character.isdecimal() or character in SEPARATORS


def _is_reserved(name: str) -> bool:
    staff = {_loose_shape(word) for word in STAFF_NAMES.split()}
    placeholders = {_loose_shape(word) for word in PLACEHOLDER_NAMES.split()}
    return _loose_shape(name) in staff | placeholders or _loose_shape(name.rstrip("0123456789")) in staff


def _loose_shape(name: str) -> str:
    """`spelling.shape` without accents or separators, and with i and l treated as the same letter."""
    letters = unicodedata.normalize("NFKD", spelling.shape(name))
    return "".join(filter(str.isalnum, letters)).replace("l", "i")
