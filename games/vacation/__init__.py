"""Vacation, which stops a player's slow clocks."""
