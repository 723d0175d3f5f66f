"""Vacation, which stops a player's day-based clocks."""
