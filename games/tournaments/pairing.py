"""Who sits with whom. Pure functions: equal arguments and seeds give equal rounds.

A round is a list of tables, each a list of players. A table of one is a bye.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import combinations, count
from math import ceil, comb
from random import Random
from typing import Final

Round = list[list[int]]
Meetings = Counter[frozenset[int]]
Cost = Callable[[int, int], int]
Costs = Mapping[tuple[int, int], int]

_REPEAT_COST: Final = 10**9
"""More than all the differences of points in a round can cost."""
_PAIRS_COSTED: Final = 200_000
"""Bounds the search for one Swiss round of larger tables."""
_LOOK_AHEAD_TRIES: Final = 40
_MAX_PLANNED_FIELD: Final = 16
"""At larger tables. Beyond it, looking ahead takes too long."""
_STEPS_PER_START: Final = 25
_MAX_STARTS: Final = 100
_ROUND_ROBIN_STARTS: Final = 12
_ROUND_ROBIN_SWEEPS: Final = 120


def table_sizes(players: int, seats: int) -> list[int]:
    """As few tables as seat everyone, and as even as can be. Only tables of two can leave a bye."""
    tables = ceil(players / seats)
    return [players // tables + (index < players % tables) for index in range(tables)]


def meetings(tables: Iterable[Sequence[int]]) -> Meetings:
    return Counter(frozenset(pair) for table in tables for pair in combinations(table, 2))


def swiss(
    points: Mapping[int, int], earlier: Sequence[Sequence[int]], seats: int, seed: int, later_rounds: int = 0
) -> Round:
    """The next round, leaders first: as few repeat meetings as can be found, then the nearest points.

    `points` are in twelfths, and `earlier` has the tables of all earlier rounds. The round is empty if it
    would bring nobody a new opponent.
    """
    rng, met = Random(seed), meetings(earlier)
    players = sorted(rng.sample(sorted(points), len(points)), key=lambda player: -points[player])

    def cost(one: int, other: int) -> int:
        return _REPEAT_COST * met[frozenset((one, other))] ** 2 + (points[one] - points[other]) ** 2

    def is_new(tables: Round) -> bool:
        return bool(meetings(tables).keys() - met.keys())

    if seats == 2:
        byes = Counter(table[0] for table in earlier if len(table) == 1)
        costs = _pair_costs(players, cost, byes, points)
        tables = _seated(players, _matching_that_leaves_room(costs, later_rounds, rng))
        if not is_new(tables) and set(players) - {player for pair in met for player in pair}:
            # The bye may be due to a late entrant, whom nobody has met yet.
            tables = _seated(players, _cheapest_matching(_pair_costs(players, cost, Counter(), points)))
    else:
        tables = _larger_tables(players, seats, cost, rng)
        if len(players) <= _MAX_PLANNED_FIELD:
            tables = _tables_that_leave_room(tables, earlier, seats, later_rounds, cost, rng)
    tables.sort(key=lambda table: (len(table) == 1, min(map(players.index, table))))
    return tables if is_new(tables) else []


def round_robin(players: Sequence[int], seats: int, seed: int) -> list[Round]:
    """Rounds in which everyone meets everyone, as evenly as can be found."""
    rng = Random(seed)
    order = rng.sample(sorted(players), len(players))
    if seats == 2:
        return _circle(order)
    per_round = sum(comb(size, 2) for size in table_sizes(len(order), seats))
    complete: list[list[Round]] = []
    for rounds in count(ceil(comb(len(order), 2) / per_round)):
        had_one = bool(complete)
        tries = (_spread_meetings(order, seats, rounds, rng, Counter()) for _ in range(_ROUND_ROBIN_STARTS))
        complete += [each for each in tries if len(_all_meetings(each)) == comb(len(order), 2)]
        # The fewest rounds often keep two players together throughout. One more round may part them.
        if had_one or any(_unevenness(each)[0] <= 1 for each in complete):
            break
    return min(complete, key=_unevenness)


def _pair_costs(players: Sequence[int], cost: Cost, byes: Counter[int], points: Mapping[int, int]) -> Costs:
    """By index. A bye is one more index, open to those with the fewest so far, and best with few points."""
    costs = {(a, b): cost(players[a], players[b]) for a, b in combinations(range(len(players)), 2)}
    if len(players) % 2:
        fewest = min(byes[player] for player in players)
        costs |= {(a, len(players)): points[p] ** 2 for a, p in enumerate(players) if byes[p] == fewest}
    return costs


def _seated(players: Sequence[int], pairs: Round) -> Round:
    return [[players[index] for index in pair if index < len(players)] for pair in pairs]


def _matching_that_leaves_room(costs: Costs, later_rounds: int, rng: Random) -> Round:
    """The cheapest, unless it forces a repeat in a later round. Then ever more random ones are tried."""
    cheapest = _cheapest_matching(costs)
    fresh = {pair for pair, cost in costs.items() if cost < _REPEAT_COST}
    size = 2 * len(cheapest)
    ends = Counter(index for pair in fresh for index in pair)
    fewest = min(ends[index] for index in range(size))
    later_rounds = min(later_rounds, fewest - 1)
    # While everyone has half the field left to meet, a round without repeats exists (Dirac's theorem).
    if later_rounds < 1 or fewest - later_rounds >= size / 2:
        return cheapest
    for attempt in range(_LOOK_AHEAD_TRIES):
        noisy = {pair: costs[pair] + rng.randrange(2**attempt) for pair in sorted(fresh)}
        pairs = _cheapest_matching(noisy) if attempt else cheapest
        if 2 * len(pairs) < size or not fresh.issuperset(_as_pairs(pairs)):
            break  # This round already needs a repeat.
        rest = fresh - _as_pairs(pairs)
        if any(_finds_rounds(rest, size, later_rounds, rng) for _ in range(_LOOK_AHEAD_TRIES)):
            return pairs
    return cheapest


def _finds_rounds(fresh: set[tuple[int, int]], size: int, rounds: int, rng: Random) -> bool:
    """Whether drawing that many rounds at random from these pairs seats everyone each time."""
    for _ in range(rounds):
        pairs = _cheapest_matching({pair: rng.getrandbits(8) for pair in sorted(fresh)})
        if 2 * len(pairs) < size:
            return False
        fresh = fresh - _as_pairs(pairs)
    return True


def _as_pairs(tables: Round) -> set[tuple[int, int]]:
    return {(one, other) for one, other in tables}


def _larger_tables(players: Sequence[int], seats: int, cost: Cost, rng: Random) -> Round:
    """Starts from the order of points. While repeats remain, a small field also starts from random orders."""

    steps = _PAIRS_COSTED // ceil(len(players) / seats) ** 2
    found: list[Round] = []
    for start in range(min(max(steps // _STEPS_PER_START, 1), _MAX_STARTS)):
        found.append(tables := _split(rng.sample(players, len(players)) if start else players, seats))
        for _ in range(_STEPS_PER_START):
            _reseat_one_from_each(tables, cost, rng)
        if _total(tables, cost) < _REPEAT_COST:
            break
    return min(found, key=lambda tables: _total(tables, cost))


def _tables_that_leave_room(
    tables: Round, earlier: Sequence[Sequence[int]], seats: int, later_rounds: int, cost: Cost, rng: Random
) -> Round:
    """These, unless they force a repeat later. Then the cheapest round of a plan that has none."""
    players, before = sorted(player for table in tables for player in table), meetings(earlier)
    unmet = {frozenset(pair) for pair in combinations(players, 2)} - before.keys()
    later_rounds = min(later_rounds, len(unmet) // len(meetings(tables)) - 1)
    if later_rounds < 1 or _total(tables, cost) >= _REPEAT_COST:
        return tables

    def plan(length: int, met: Meetings) -> list[Round]:
        tries = (_spread_meetings(players, seats, length, rng, met) for _ in range(_LOOK_AHEAD_TRIES))
        return next((each for each in tries if not _repeats(_all_meetings(each), met)), [])

    if plan(later_rounds, before + meetings(tables)):
        return tables
    return min(plan(later_rounds + 1, before), key=lambda each: _total(each, cost), default=tables)


def _repeats(new: Meetings, before: Meetings) -> bool:
    return any(times + before[pair] > 1 for pair, times in new.items())


def _total(tables: Round, cost: Cost) -> int:
    return sum(cost(*pair) for table in tables for pair in combinations(table, 2))


def _circle(players: Sequence[int]) -> list[Round]:
    """One place stays while the others turn round it."""
    fixed, turning = ([], list(players)) if len(players) % 2 else ([players[0]], list(players[1:]))
    rounds = []
    for shift in range(len(turning)):
        first, *rest = turning[shift:] + turning[:shift]
        rounds.append([*([rest[at], rest[-1 - at]] for at in range(len(rest) // 2)), [first, *fixed]])
    return rounds


def _spread_meetings(
    players: Sequence[int], seats: int, length: int, rng: Random, before: Meetings
) -> list[Round]:
    rounds = [_split(rng.sample(players, len(players)), seats) for _ in range(length)]
    met = _all_meetings(rounds) + before

    def cost(one: int, other: int) -> int:
        times = met[frozenset((one, other))]
        return times**2 + 3 * bool(times)  # A first meeting matters most.

    for tables in rounds * _ROUND_ROBIN_SWEEPS:
        met.subtract(meetings(tables))
        _reseat_one_from_each(tables, cost, rng)
        met.update(meetings(tables))
    return rounds


def _unevenness(rounds: Sequence[Round]) -> tuple[int, int]:
    times = _all_meetings(rounds).values()
    return max(times) - min(times), sum(each**2 for each in times)


def _all_meetings(rounds: Sequence[Round]) -> Meetings:
    return meetings(table for tables in rounds for table in tables)


def _split(players: Sequence[int], seats: int) -> Round:
    rest = iter(players)
    return [[next(rest) for _ in range(size)] for size in table_sizes(len(players), seats)]


def _reseat_one_from_each(tables: Round, cost: Cost, rng: Random) -> None:
    """Take a random player from each table, and seat them again in the cheapest way. Ties fall by chance."""
    standing = [table.pop(rng.randrange(len(table))) for table in tables]
    scale = 8 * len(tables)
    costs = {
        (a, len(tables) + b): scale * sum(cost(player, other) for other in table) + rng.getrandbits(3)
        for a, player in enumerate(standing)
        for b, table in enumerate(tables)
    }
    for a, b in _cheapest_matching(costs):
        tables[b - len(tables)].append(standing[a])


def _cheapest_matching(costs: Costs) -> list[list[int]]:
    import rustworkx  # Here, since it loads numpy, which only the search processes should hold.

    graph: rustworkx.PyGraph[None, int] = rustworkx.PyGraph()
    highest = max(costs.values()) + 1
    graph.extend_from_weighted_edge_list([(a, b, highest - cost) for (a, b), cost in costs.items()])
    return sorted(map(sorted, rustworkx.max_weight_matching(graph, max_cardinality=True, weight_fn=int)))
