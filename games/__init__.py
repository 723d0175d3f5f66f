"""Otrixx and DiTiC: rules, matches, the ladder and the pages around them."""
