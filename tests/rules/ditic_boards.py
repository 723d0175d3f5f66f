"""DiTiC positions drawn as text."""

from games.rules.ditic import RULES
from games.rules.ditic.grid import around, border
from games.rules.ditic.material import BASE_FACE, FACES, Die


def _rows(picture):
    return [line.split() for line in picture.strip().splitlines()]


def track(picture, *, players=2, dice=None, **fields):
    """Faces from START at the top left, `....` for an empty place. It is red's turn."""
    faces = {
        (x, y): face for y, row in enumerate(_rows(picture)) for x, face in enumerate(row) if face != "...."
    }
    # Each underside is the next face in alphabetical order.
    undersides = {
        place: FACES[(FACES.index(BASE_FACE[face]) + 1) % 6] for place, face in faces.items() if any(place)
    }
    return RULES.start(players)._replace(
        **{
            "track": faces,
            "undersides": undersides,
            "crossings": frozenset(at for at in faces if all(place in faces for place in around(at))),
            "border": border(faces),
            "dice": {point: Die(text[0], int(text[1])) for point, text in (dice or {}).items()},
            "phase": "offer" if fields.get("roll") else "start",
            "seat": "R",
            **fields,
        }
    )


def crossings(picture, **fields):
    """Dice such as R3, or `..` for an empty crossing, from point 1,1. Tiles lie all round them."""
    rows = _rows(picture)
    tiles = "\n".join(["RBKW " * (len(rows[0]) + 1)] * (len(rows) + 1))
    dice = {(x, y): die for y, row in enumerate(rows, 1) for x, die in enumerate(row, 1) if die != ".."}
    return track(tiles, dice=dice, **fields)


EMPTY_BAG = {"bag": (0,) * 15, "bag_count": 0}


def holding(state, face):
    """The acting player has drawn a tile that can show `face`."""
    state = state.apply("draw")
    return state.apply(next(event for event in state.legal() if BASE_FACE[face] in event))


def targets(state, origin):
    return {event.split()[2] for event in state.legal() if event.startswith(f"step {origin} ")}
