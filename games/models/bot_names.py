"""What the computer is called in a seat."""

from django.utils.text import format_lazy
from django.utils.translation import gettext, gettext_lazy

from games.bots import NUMBERED_LEVELS

BOT_NAMES = {
    level: format_lazy(gettext_lazy("Computer (level {level})"), level=level) for level in NUMBERED_LEVELS
}


def bot_name(level: str, colour: str, bot_colours: list[str]) -> str:
    """Several computers at one table get letters, in turn order."""
    if len(bot_colours) < 2 or colour not in bot_colours:
        return str(BOT_NAMES[level])
    letter = "ABCD"[bot_colours.index(colour)]
    return gettext("Computer {letter} (level {level})").format(letter=letter, level=level)
