"""DiTiC's translatable texts."""

from django.utils.translation import gettext, pgettext_lazy
from django.utils.translation import gettext_noop as _

from games.rules.ditic import DiticState
from games.rules.ditic.dice import steps
from games.rules.ditic.notation import read_xy
from games.rules.ditic.position import RULEBOOK_GOAL
from games.rules.interface import Params, State

from . import common
from .colours import all_of, colour_word
from .ditic_actions import describe
from .ditic_spots import direction
from .interface import Wording

FACES = {
    "draw": pgettext_lazy("a face of DiTiC's action die", "“draw”"),
    "turn": pgettext_lazy("a face of DiTiC's action die", "“turn”"),
    "flip": pgettext_lazy("a face of DiTiC's action die", "“flip”"),
    "none": pgettext_lazy("a face of DiTiC's action die", "“nothing”"),
    "single": pgettext_lazy("a face of DiTiC's action die", "“one move”"),
    "double": pgettext_lazy("a face of DiTiC's action die", "“two moves”"),
}

ERRORS = {
    **common.ERRORS,
    "hidden": _("That depends on a face that is hidden from you."),
    "must_lay": _("First lay the tile in your hand on a lit place."),
    "nothing_to_lay": _("You have no tile in your hand."),
    "free_move_over": _("A 1 gets its free move only once, at the very start of your turn."),
    "needs_action_die": _("Laid tiles stay as they are, unless the action die lets you change one."),
    "not_offered": _("The action die shows %(face)s, which does not allow that."),
    "same_kind": _("Both moves must be of one kind: two tiles, or two dice."),
    "bag_empty": _("The bag is empty."),
    "wrong_face": _("The tile in your hand has no such face."),
    "place_taken": _("There is already a tile there. Choose a lit place."),
    "not_touching": _("A tile must touch the track along a side."),
    "must_lay_elsewhere": _("A lifted tile must go to a different place."),
    "must_lay_in_place": _("A flipped tile goes back in the same place."),
    "no_tile": _("There is no tile there."),
    "tile_is_start": _("The start tile is never moved, turned or flipped."),
    "tile_has_die": _("That tile is not free: a die stands on one of its corners."),
    "tile_shut_in": _("That tile is not free: it has tiles on all four sides."),
    "tile_splits_track": _("Lifting that tile would split the track in two."),
    "tile_already_moved": _("You have just moved that tile. Choose another one."),
    "not_a_rotation": _("Turning that tile cannot make it look like that."),
    "same_rotation": _("The tile already lies that way round."),
    "no_die": _("There is no die on that crossing."),
    "not_your_die": _("That %(colour)s die is not yours."),
    "die_already_moved": _("You have just moved that die. Choose another one."),
    "free_needs_one": _("Only a 1 gets a free move, and that die is a %(value)s."),
    "out_of_reach": _(
        "A %(value)s cannot go there. Dice move one step, and only a 1 or a 2 goes diagonally."
    ),
    "nothing_to_jump": _("A 3 goes two steps only by jumping over a die."),
    "not_a_crossing": _("Dice stand only on crossings, where four tiles meet."),
    "opponent_needs_empty": _("You can move an opponent's die only to an empty crossing."),
    "cannot_merge": _("A %(value)s cannot merge with a %(other)s. Merge two equal dice, or a 1 and a 3."),
    "cannot_capture": _("A %(value)s is not strong enough to capture a %(other)s."),
    "protected": _("That %(value)s is protected by the %(protector_value)s beside it."),
    "die_stuck": _("That die has nowhere to go. It needs a crossing next to it."),
    "die_unowned": _("Nobody plays %(colour)s. That die just stands in the way, and anyone may capture it."),
}

FACTS = {
    **common.FACTS,
    "drew": _("%(seat)s drew a tile."),
    "laid": _("%(seat)s laid the tile."),
    "lifted": _("%(seat)s lifted a tile."),
    "tile_moved": _("%(seat)s laid it somewhere else."),
    "turned_over": _("%(seat)s flipped a tile over."),
    "tile_flipped": _("%(seat)s laid it back in its place."),
    "tile_turned": _("%(seat)s turned a tile."),
    "tile_put_back": _("The tile went back to its place."),
    "tile_back_in_bag": _("The tile went back in the bag."),
    "die_created": _("A %(colour)s %(value)s appeared."),
    "rolled": _("%(seat)s rolled %(face)s."),
    "stepped": _("%(seat)s moved a %(colour)s %(value)s %(direction)s."),
    "jumped": _("%(seat)s jumped a %(colour)s %(value)s %(direction)s over a die."),
    "merged": _("%(seat)s merged a %(value)s and a %(other)s into a %(result)s."),
    "captured": _("%(seat)s captured a %(other_colour)s %(other)s with a %(value)s."),
    "declined": _("%(seat)s chose to end the turn there."),
    "passed_bag_empty": _("%(seat)s could not draw: the bag was empty."),
    "passed_no_free_tile": _("%(seat)s could not use it: no tile was free."),
    "passed_nothing_to_move": _("%(seat)s could not use it: there was nothing to move."),
    "passed_stuck": _("%(seat)s had to pass: no die could move, and the bag was empty."),
    "stepped_free": _("%(seat)s moved a 1 %(direction)s for free."),
    "merged_free": _("%(seat)s moved a 1 for free, and merged it with a %(other)s into a %(result)s."),
    "die_foreseen": _("This makes a %(colour)s %(value)s."),
    "unowned_die_foreseen": _("This makes a %(colour)s %(value)s, which nobody owns."),
    "no_die_foreseen": _("This makes no new die."),
}

ENDINGS = {
    **common.ENDINGS,
    "six": _("Two 5s merged into a 6."),
    "five": _("Two 4s merged into a 5."),
    "hopeless": _("The bag is empty and nobody can make a %(goal)s, so the highest dice win."),
    "quiet": _("Twenty rounds went by with no new tile, merge or capture, so the highest dice win."),
}

ACTIONS = {
    "free": _("Move the 1 on %(first)s to %(second)s for free"),
    "step": _("Move the die on %(first)s to %(second)s"),
    "draw": _("Draw a tile"),
    "lay": _("Lay the tile at %(first)s, clockwise from top left: %(face)s"),
    "turn": _("Turn the tile at %(first)s to show, clockwise from top left: %(face)s"),
    "flip": _("Flip the tile at %(first)s"),
    "lift": _("Lift the tile at %(first)s"),
    "pass": _("End the turn"),
}

PIECES = {
    "tile": _("A tile, clockwise from top left: %(face)s"),
    "gap": _("Empty place"),
    "start": _("The start tile"),
    "free": _("Free tile"),
    "protected": _("Protected"),
    "unowned": _("Nobody plays this colour, so it just stands in the way"),
    "crossing": _("Empty crossing"),
    "crossing_given": _("Empty crossing, which has already given a die to: %(colours)s"),
    "die_1": _("A %(colour)s 1. It steps in any direction, merges with a 1 or a 3, and captures nothing"),
    "die_2": _("A %(colour)s 2. It steps in any direction, merges with a 2, and captures a 1"),
    "die_3": _(
        "A %(colour)s 3. It steps straight or jumps a die, merges with a 1 or a 3, and captures a 1 or a 2"
    ),
    "die_4": _("A %(colour)s 4. It steps straight, merges with a 4, and captures a 1 or a 2"),
    "die_5": _(
        "A %(colour)s 5. It steps straight, merges with a 5, and captures a 1, a 2 or a 3. "
        "In a short match, it wins"
    ),
    "die_6": _("A %(colour)s 6, which wins the match"),
}

BUTTONS = {
    "free": _("Free move, then play on"),
    "step": _("Move it"),
    "draw": _("Draw a tile"),
    "lay": _("Lay it"),
    "turn": _("Leave it like this"),
    "flip": _("Flip it"),
    "lift": _("Lift it"),
    "pass": _("End my turn"),
}

NEXT_STEPS = {
    "free": _("Now choose a lit crossing. Plus is a merge, and a cross is a capture."),
    "step": _("Now choose a lit crossing. Plus is a merge, and a cross is a capture."),
    "lay": _("Choose which way round, then lay it."),
    "turn": _("Choose which way round."),
}

REASONS = {
    **common.REASONS,
    "five": _("This merges two 4s into a 5, which wins this short match."),
    "six": _("This merges two 5s into a 6."),
    "step_then_six": _("One 5 steps next to the other, which then merges with it to make a 6."),
    "capture_then_six": _("One 5 captures the die in its way, and your other 5 joins it to make a 6."),
    "five_then_six": _("Two 4s merge into a 5, and your other 5 joins it to make a 6."),
    "merges": _("This merges two of your dice into a %(value)s."),
    "captures": _("This captures a %(colour)s %(value)s."),
    "new_die": _("This gives you a new %(value)s."),
    "side_by_side": _("This puts two of your %(value)ss side by side, ready to merge."),
    "closer": _("This shortens the way between your %(value)ss."),
    "keeps_apart": _("This makes it harder for %(seat)s to bring two %(value)ss together."),
    "ready_to_merge": _("After this, a %(value)s and a %(other)s of yours are ready to merge."),
    "escapes": _("Your %(value)s was open to capture, and after this it is not."),
    "threatens": _("This threatens to capture a %(colour)s %(value)s."),
    "draw_for_die": _("Whatever tile you draw can give you a new %(value)s."),
    "lift_for_die": _("Laid somewhere else, this tile can give you a new %(value)s."),
    "denies_die": _("This removes the place where a tile could give %(seat)s a %(value)s."),
    "gives_die": _("The move played gives %(seat)s a new %(value)s. This one does not."),
    "offers_die": _(
        "The move played leaves a place where a tile could give %(seat)s a %(value)s. This one does not."
    ),
    "exposes": _("The move played leaves a %(value)s of yours open to capture. This one does not."),
}

GOALS = {
    "merges": _("Merge two dice into a %(value)s this turn."),
    "captures": _("Capture a %(colour)s %(value)s this turn."),
    "new_die": _("Use a tile to get a new %(value)s this turn."),
    "side_by_side": _("Get two of your %(value)ss side by side this turn, not diagonally."),
    "keeps_apart": _("Make the way between %(seat)s’s two %(value)ss longer, or block it."),
}


def param_words(params: Params) -> dict[str, str]:
    found = {key: colour_word(params[key]) for key in ("colour", "other_colour") if key in params}
    if face := params.get("face"):
        found["face"] = str(FACES[face]) if face in FACES else ", ".join(map(colour_word, face))
    if (origin := read_xy(params.get("origin", ""))) and (point := read_xy(params.get("point", ""))):
        found["direction"] = direction(origin, point)
    if "goal" in params:
        found["goal"] = str(params["goal"] or RULEBOOK_GOAL)
    if "colours" in params:
        found["colours"] = all_of([colour_word(colour) for colour in params["colours"]])
    return found


def action_words(verb: str, second: str) -> dict[str, str]:
    return param_words({"face": second}) if verb in ("lay", "turn") else {}


def prompt(view: State) -> str:
    assert isinstance(view, DiticState)
    if view.hand and view.hand.source == "drawn" and view.turns < len(view.seats):
        text = gettext("To win, grow your dice into a %(goal)s. First, lay your tile on a lit place.")
        return text % {"goal": view.goal}
    if view.hand and view.hand.source == "drawn" and not view.given:
        return gettext("Lay your tile. Dice appear where four tiles meet: bring your corners together!")
    if view.hand:
        return gettext(_PROMPTS[view.hand.source])
    if view.roll:
        return gettext(_PROMPTS.get(view.phase) or _PROMPTS[view.roll])
    movable = [die.value for at, die in view.dice.items() if die.colour == view.seat and steps(view, at)]
    if not movable:
        return gettext("Draw a tile from the bag.")
    if view.phase == "start" and 1 in movable:
        if view.bag_count:
            return gettext("You may first move a 1 for free. Then move one of your dice, or draw a tile.")
        return gettext("You may first move a 1 for free. Then move one of your dice.")
    if view.bag_count:
        return gettext("Move one of your dice, or draw a tile.")
    return gettext("The bag is empty: move one of your dice.")


_PROMPTS = {
    "drawn": _("Lay your tile on a lit place, with either face up and any way round."),
    "lifted": _("Lay the tile on another place, any way round."),
    "flipped": _("This is the tile's other face. Lay it back, any way round."),
    "draw": _("You rolled “draw”: you may draw and lay one more tile."),
    "turn": _("You rolled “turn”: you may turn a free tile."),
    "flip": _("You rolled “flip”: you may flip a free tile over."),
    "single": _("You rolled “one move”: you may move a free tile, or one of your dice."),
    "double": _(
        "You rolled “two moves”: you may move two tiles, or two dice. The first die can be anyone's."
    ),
    "second_tile": _("You may move a second tile."),
    "second_die": _("You may move a second die, one of your own."),
}


WORDING = Wording(
    errors=ERRORS,
    facts=FACTS,
    endings=ENDINGS,
    actions=ACTIONS,
    pieces=PIECES,
    buttons=BUTTONS,
    next_steps=NEXT_STEPS,
    param_words=param_words,
    action_words=action_words,
    prompt=prompt,
    describe=describe,
    match_goals={5: _("First to make a 5")},
    reasons=REASONS,
    goals=GOALS,
)
