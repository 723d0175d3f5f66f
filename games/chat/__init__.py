"""Talk among the players of a match."""
