"""House rules for tests that serve every game."""

from games.catalog import GAMES
from games.rules.house import read_faces

OWN_DICE = {
    2: read_faces("W P move flip joker joker"),
    3: read_faces("W W P move move joker"),  # Green has no face, and nothing flips.
    4: read_faces("W W P G Y move / move move flip flip joker joker"),  # The second places nothing.
}


def all_rules(slug, players):
    """The rulebook's game and each goal, each with and without own dice where the game has any."""
    rules = GAMES[slug].rules()
    dice = [(), OWN_DICE[players]] if rules.standard_dice(players) else [()]
    return [rules.with_house_rules(players, goal, faces) for faces in dice for goal in (None, *rules.goals)]
