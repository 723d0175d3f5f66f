"""How `serve` runs the site: Daphne, its limits, and the threads that answer requests."""
