"""Players' names: finding them, and which may be taken."""

from . import spelling
from .models import User


def find_user(name: str) -> User | None:
    """The player of this name, in any letter case. Guests and deleted accounts have no name."""
    name = name.strip()
    if not name.isprintable():
        return None
    return User.objects.filter(name_folded=spelling.fold(name), kind=User.Kind.PERSON).first()
