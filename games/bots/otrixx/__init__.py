"""What the bots know of Otrixx."""
