"""DiTiC's lessons. The player is red."""

from itertools import cycle, product

from django.utils.translation import gettext_lazy as _

from games.lessons.steps import Step
from games.rules.ditic import RULES, DiticState
from games.rules.ditic.material import BASE_FACE, FACES, START_FACE


def _position(width: int, height: int, dice: str = "", faces: str = "", **fields: str) -> DiticState:
    """A rectangle of tiles like the start tile, whose corners give no die.

    `faces` changes some, as in `1,0:KWRB`, or removes them, as in `1,1:`. The rest is as in a snapshot.
    """
    track = {f"{x},{y}": START_FACE for x, y in product(range(width), range(height)) if x or y}
    track |= dict(word.split(":") for word in faces.split())
    beneath = cycle(FACES)
    tiles = [
        f"{place}:{face}/{next(under for under in beneath if under != BASE_FACE[face])}"
        for place, face in track.items()
        if face
    ]
    snapshot = RULES.start(2).apply("first R").dump()
    return RULES.load(snapshot | {"track": " ".join(tiles), "dice": dice, **fields})


STEPS = [
    Step(
        slug="lay",
        title=_("Laying a tile"),
        task=_("You play red, and you all build one track: draw a tile, and lay it beside the flag."),
        help=_("Draw a tile, then choose a lit place for it."),
        lesson=_(
            "A tile has two faces, and goes any way round. Tiles give you dice to grow: the first 6 wins."
        ),
        start=_position(1, 1),
        events=["draw", "drawn RBWK/RKBW", "lay *"],
    ),
    Step(
        slug="new-die",
        title=_("Getting a die"),
        task=_(
            "Where four tiles meet, the colour with most corners gets a die: join three reds in the ring."
        ),
        help=_("Lay the tile in the gap, with its red corner towards the middle."),
        lesson=_("Three corners give a 3, and two give a 2. But your tile can give a die to any colour."),
        start=_position(2, 2, faces="1,0:BKWR 0,1:WRBK 1,1:", phase="lay", hand="drawn RBWK/RKBW"),
        events=["lay *"],
        goal=lambda state: state.values("R") == (3,),
    ),
    Step(
        slug="merge",
        title=_("Moving and merging"),
        task=_("Instead of drawing a tile, you can move a die one step: move one red 2 onto the other."),
        help=_("Follow the arrow: choose one red 2, then the other."),
        lesson=_("Equal dice merge into the next number. Only 1s and 2s can step diagonally."),
        start=_position(4, 3, "1,1:R2 2,2:R2 3,1:B2"),
        events=["step *"],
        goal=lambda state: state.values("R") == (3,),
    ),
    Step(
        slug="capture",
        title=_("Capturing"),
        task=_("A 3 can capture a 1 or a 2: step onto the blue die that has no shield."),
        help=_("Follow the arrow: choose your 3, then the blue 2 on its left."),
        lesson=_("The other 2 was safe: a 4 or a 5 shields the dice of its colour that are next to it."),
        start=_position(4, 3, "2,1:R3 1,1:B2 3,1:B2 3,2:B4"),
        events=["step *"],
        goal=lambda state: state.values("B") == (4, 2),
    ),
    Step(
        slug="jump",
        title=_("Jumping"),
        task=_("Only a 3 can jump over a die: jump over the blue 4, onto your other 3."),
        help=_("Follow the arrow: choose one red 3, then the other."),
        lesson=_("Two 3s make a 4. Nothing can capture a 4 or a 5."),
        start=_position(4, 3, "1,1:R3 2,1:B4 3,1:R3"),
        events=["step *"],
        goal=lambda state: state.values("R") == (4,),
    ),
    Step(
        slug="free",
        title=_("The free move"),
        task=_("Before you draw or move, a 1 may take a free step: use it to merge your 1 with your 3."),
        help=_("Choose your 1, then your 3, then “Free move”."),
        lesson=_("A 1 and a 3 make a 4, and it is still your turn. A 1 comes when two corners tie with two."),
        start=_position(4, 3, "1,2:R1 2,1:R3 3,2:B2"),
        events=["free *"],
        goal=lambda state: state.values("R") == (4,),
    ),
    Step(
        slug="turn",
        title=_("The action die"),
        task=_(
            "After you lay a tile, the action die offers a bonus: turn a ticked tile, to get another red die."
        ),
        help=_("Turn the marked tile until its red corner meets another red one."),
        lesson=_(
            "A tick marks a free tile: no die on it, and not shut in. Zz marks a colour that nobody plays."
        ),
        start=_position(4, 2, "1,1:R2", phase="offer", roll="turn"),
        events=["turn *"],
        goal=lambda state: len(state.values("R")) == 2,
    ),
    Step(
        slug="flip",
        title=_("Flipping a tile"),
        task=_("This bonus is a flip: turn a ticked tile over, and lay it back any way round."),
        help=_("Choose a tile with a tick, then “Flip it”."),
        lesson=_("Nobody may look beneath a tile, so a flip is a gamble. It can give dice, like a new tile."),
        start=_position(4, 2, "1,1:R2", phase="offer", roll="flip"),
        events=["flip *", "lay *"],
    ),
    Step(
        slug="lift",
        title=_("Moving a tile"),
        task=_("This bonus is up to two moves, of dice or tiles: move one ticked tile, then end your turn."),
        help=_("Lift a tile with a tick, and lay it somewhere else. Then choose “End my turn”."),
        lesson=_(
            "You may always decline a bonus. You get the action die only while you have a die on the track."
        ),
        start=_position(3, 2, "1,1:R2", phase="offer", roll="double"),
        events=["lift *", "lay *", "pass"],
    ),
    Step(
        slug="win",
        title=_("Winning the match"),
        task=_("The first player to make a 6 wins: finish the match."),
        help=_("Two 5s make a 6: choose one red 5, then the other."),
        lesson=_("Lay tiles to get dice, and merge them up to a 6. You are ready to play!"),
        start=_position(4, 4, "1,2:R5 2,2:R5 3,1:B5 3,3:B4 1,1:R2 2,3:B2"),
        events=["step *"],
        goal=lambda state: bool(state.ending),
    ),
]
