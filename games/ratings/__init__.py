"""Elo ratings, all computed from match results. See docs/developers/ratings.md.

A ladder is one game's ranking. The ledger is the table of rating changes, one `Entry` per match and player.
"""
