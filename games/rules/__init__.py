"""What is legal. Standard library only: no Django, clock, I/O or randomness."""
