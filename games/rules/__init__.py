"""The games' rules. Standard library only: no Django, clock, I/O or randomness."""
