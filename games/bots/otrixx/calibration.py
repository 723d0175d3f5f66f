"""The own dice with which the networks' chances come true, as docs/developers/reviews.md measures them."""

from games.rules.interface import Dice


def is_calibrated(players: int, dice: Dice) -> bool:
    """The networks learnt on the standard dice, so these must be much like them."""
    die = dice[0]
    return players == 2 and die.count("W") == die.count("P") > 0 and "move" in die and "flip" in die
