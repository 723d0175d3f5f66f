"""The mark on a bot account's name, which is the same in every language.

It comes first, since a narrow screen cuts the end of a name. No username has a space, so none can imitate it.
"""

MARK = "BOT "


def add(name: str) -> str:
    return MARK + name


def remove(name: str) -> str:
    return name.removeprefix(MARK)
