"""What the bots know of DiTiC."""
