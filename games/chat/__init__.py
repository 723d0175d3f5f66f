"""Chat between the players of a match."""
