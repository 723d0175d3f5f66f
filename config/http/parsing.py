"""Parsing request parameters."""


def row_id(text: str) -> int | None:
    """A number that fits a primary key, or None for anything else."""
    return int(text) if text.isascii() and text.isdecimal() and len(text) < 18 else None
