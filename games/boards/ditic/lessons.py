"""Positions to learn from. The rules play each one out, so none can be impossible."""

from functools import cache

from games.rules.ditic import RULES, DiticState

_SAMPLE = (
    "first K;draw;drawn RKBW/RKWB;lay 1,0 BWRK;draw;drawn RBWK/RKBW;lay 0,1 WRKB;draw;drawn RKBW/RWBK;"
    "lay 1,1 KBWR;draw;drawn RKBW/RKWB;lay -1,0 RKBW;draw;drawn RWBK/RWKB;lay -1,1 BRWK;roll none;draw;"
    "drawn RBKW/RWKB;lay 0,-1 WRBK;roll none;draw;drawn RBKW/RWBK;lay 1,-1 KRWB;draw;drawn RBWK/RWKB;"
    "lay 2,0 BRWK;roll none;draw;drawn RBWK/RKWB;lay 2,1 WKRB;roll none;draw;drawn RBKW/RWBK;"
    "lay -1,-1 KWRB;roll none;draw;drawn RKWB/RWKB;lay 0,2 KBRW;roll none;draw;drawn RKBW/RWKB;"
    "lay 1,2 RKBW"
)


@cache
def sample() -> DiticState:
    state = RULES.start(4)
    for event in _SAMPLE.split(";"):
        state = state.apply(event)
    return state
