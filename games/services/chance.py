"""The one place where dice are rolled."""

from games.models import Match
from games.records import proof


def draw(match: Match) -> str:
    """Chance's next event. It follows from the seed, the seats' words and its number."""
    words = [seat.word for seat in match.seating]
    event = proof.draw(match.seed, words, match.draws, match.state.chances())
    match.draws += 1
    return event
