"""What lessons, puzzles and trying again share: a board that checks answers, and a player's progress."""
