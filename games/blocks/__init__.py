"""Blocking a player: its page, and what a block does to shared tables."""
