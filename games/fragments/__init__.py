"""Boards as HTML, for pages and for pushes."""
