"""Marking the views whose POST changes a running match. The server never makes those wait for a page."""

from typing import TypeVar

View = TypeVar("View")


def move(view: View) -> View:
    view.is_move = True  # type: ignore[attr-defined]
    return view


def is_move(view: object) -> bool:
    return getattr(view, "is_move", False)
