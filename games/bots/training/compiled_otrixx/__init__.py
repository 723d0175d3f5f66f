"""Otrixx self-play, compiled by Numba. It needs the `train` extra.

One choice changes an Otrixx match very little, so training needs far more matches than Python can play.
These modules repeat the rules (except leaving and a player's own dice) and the network.
A test checks that they match the originals.
"""
