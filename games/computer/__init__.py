"""Playing the computer: starting a match, its turns, and hints."""
