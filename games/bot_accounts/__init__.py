"""Accounts on which a program plays. The site's own computer is in `games.computer`."""
