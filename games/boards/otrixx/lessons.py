"""Positions to learn from. The rules play each one out, so none can be impossible."""

from functools import cache

from games.rules.otrixx import RULES, OtrixxState

_SAMPLE = (
    "first W;place e5 WP;roll P;place a1 PW;roll W;place d4 WG;roll P;place b2 PG;roll G;place h2 GW;roll W;"
    "place f6 WP;roll P;place c3 PW;roll G;place g3 GP;roll W;place b8 WG;roll P;place h5 PG;"
    "roll G;place e8 GW;"
    "roll W;place a7 WP;roll P;place g4 PW;roll G;place d9 GP;roll W;place e2 WG;roll P;place h8 PW;roll G;"
    "place b5 GP;roll W;place i9 WG;roll P;place f1 PG;roll G;place c6 GW"
)


@cache
def sample() -> OtrixxState:
    state = RULES.start(3)
    for event in _SAMPLE.split(";"):
        state = state.apply(event)
    return state
