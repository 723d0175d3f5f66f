"""Playing the computer: its turns, hints, and guests, who can only play the computer."""
