"""Boards as HTML, for pages and for pushes."""

from .match import render_board

__all__ = ["render_board"]
