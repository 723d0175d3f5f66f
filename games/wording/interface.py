"""What each game's wording module exports as `WORDING`."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from django.utils.functional import Promise

from games.rules.interface import Params, State

Texts = Mapping[str, str]
"""English texts marked with `gettext_noop`. They are translated when shown."""


@dataclass(frozen=True, kw_only=True)
class Wording:
    errors: Texts
    """By error code."""
    facts: Texts
    """By fact code."""
    endings: Texts
    """By the reason for the ending."""
    actions: Texts
    """By verb: a whole action, as a choice in a list."""
    pieces: Texts
    """By `Piece.kind`."""
    buttons: Texts
    """By verb: the label of the button that plays it."""
    next_steps: Texts
    """By verb with two arguments: what to do once the first is chosen."""
    param_words: Callable[[Params], Mapping[str, str]]
    """Translates those params that are codes, such as colours and die faces."""
    action_words: Callable[[str, str], Mapping[str, str]]
    """The same for an action, given its verb and its second argument."""
    prompt: Callable[[State], str]
    """What the player to act has to do, translated."""
    describe: Callable[[State, str], str] | None = None
    """A view's legal action, translated. For a board that does not show the names of its spots."""
    match_goals: Mapping[int, str] = field(default_factory=dict)
    """By each of the rules' `goals`: its label."""
    face_names: Mapping[str, str | Promise] = field(default_factory=dict)
    """By each of the rules' `possible_faces`: its label."""
    reasons: Texts = field(default_factory=dict)
    """By the code of a reason: why an action is good, said to the player who made it."""
    goals: Texts = field(default_factory=dict)
    """By the code of a reason: a puzzle's task, which is to do just that."""
