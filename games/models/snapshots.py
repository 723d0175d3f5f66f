"""The positions that this process stored last. Loading one checks all of it, which slows a move."""

import json
from typing import Any

from games.rules.interface import Ruleset, State

MAX_KEPT = 500

_kept: dict[tuple[str, int, str], State] = {}


def dump(rules: Ruleset, state: State) -> Any:
    snapshot = state.dump()
    if len(_kept) >= MAX_KEPT:
        _kept.clear()
    _kept[_key(rules, snapshot)] = state
    return snapshot


def load(rules: Ruleset, snapshot: Any) -> State:
    """Raises `ValueError` if it is damaged."""
    return _kept.get(_key(rules, snapshot)) or rules.load(snapshot)


def _key(rules: Ruleset, snapshot: Any) -> tuple[str, int, str]:
    # PostgreSQL does not keep the order of keys.
    return rules.name, rules.version, json.dumps(snapshot, sort_keys=True)
