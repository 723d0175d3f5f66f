"""A private note that each player can keep on a match."""
