"""A preview is the act itself, run and rolled back, and described from what changed."""
