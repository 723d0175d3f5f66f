"""Short lessons, played on a real board."""
