"""Draws positions as SVG. No Django, and no text: games.wording has that."""
