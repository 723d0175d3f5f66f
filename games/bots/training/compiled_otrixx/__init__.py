"""Otrixx self-play in machine code, for training alone. It needs the `train` extra.

Choices move an Otrixx match very little, so learning takes far more matches than Python can play. These
modules repeat the rules, without leaving, and the network's sums. A test holds both equal to the originals.
"""
