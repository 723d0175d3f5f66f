from fractions import Fraction

from games.tournaments import scoring
from games.tournaments.scoring import Outcome

# The Swiss of the tie-break exercises that FIDE's Technical Commission published in March 2024.
# In each round: a win (+), draw (=) or loss (-), then the opponent. F is a forfeit, and B a bye.
FIDE_SWISS = """
    +9 =13 =2 +15 =4    | +10 +7 =1 +16 =3  | =11 +6 +8 =4 =2    | +12 =B +13 =3 =1
    -13 -15 +11 =7 +10  | -14 -3 +B +10 +8  | +15 -2 -16 =5 -11  | =16 +14 -3 +13 -6
    -1 -10 =B -F11 +B   | -2 +9 -15 -6 -5   | =3 -16 -5 +F9 +7   | -4 +B +F14 . .
    +5 =1 -4 -8 -14     | +6 -8 -F12 . +13  | -7 +5 +10 -1 -16   | =8 +11 +7 -2 +15
"""


def table(number, places, forfeited=()):
    return Outcome(number, list(places), places, forfeited)


def fide_tables():
    cells = FIDE_SWISS.replace("|", "").split()
    for at, cell in enumerate(cells):
        player, number, other = at // 5 + 1, at % 5 + 1, cell.lstrip("+=-F")
        if cell == "+B":
            yield table(number, {player: 1})
        elif cell == "=B":  # We have no half-point bye. A draw with someone who is not there scores the same.
            yield table(number, {player: 1, -player: 1}, [-player])
        elif cell[0] == "+" or (cell[0] == "=" and player < int(other)):
            yield table(number, {player: 1, int(other): 1 + (cell[0] == "+")}, [int(other)] * ("F" in cell))


def by_player(tables, players=(), *, is_swiss=True, **options):
    players = dict.fromkeys([*players, *(player for each in tables for player in each.players)])
    return {each.player: each for each in scoring.standings(players, tables, is_swiss=is_swiss, **options)}


def test_fides_published_buchholz_figures():
    found = by_player(list(fide_tables()))
    published = {1: 12.5, 2: 13, 3: 15.5, 4: 15, 5: 8.5, 8: 13.5, 11: 13.5, 16: 12.5}
    assert {player: found[player].tie_breaks[0] for player in published} == published


def test_a_bye_is_an_opponent_with_your_score_and_the_rounds_after_a_withdrawal_are_draws():
    a, b, c, d, e = range(1, 6)
    tables = [table(1, {b: 1, a: 2}), table(1, {c: 1, d: 2}), table(1, {e: 1})]
    tables += [table(2, {a: 1}), table(2, {c: 1, b: 2}), table(2, {d: 1, e: 2})]
    tables += [table(3, {a: 1, c: 2}), table(3, {d: 1, e: 2})]
    assert by_player(tables)[a][2:] == (2, (5.5, 4, 1))
    assert by_player(tables, is_swiss=False)[a][2:] == (2, (3, 2, 1))


def test_a_score_is_the_share_of_the_table_behind_and_a_forfeit_scores_nothing():
    def scores(*arguments):
        outcome = table(1, *arguments)
        return [Fraction(scoring.score(outcome, player), scoring.POINT) for player in outcome.players]

    assert scores({1: 1, 2: 2, 3: 2, 4: 3}) == [1, 0.5, 0.5, 0]
    assert (scores({1: 1, 2: 2, 3: 2, 4: 2})[1], scores({7: 1})) == (Fraction(1, 3), [1])
    assert scores({1: 1, 2: 2, 3: 2}, [2, 3]) == [1, 0, 0]


def test_at_a_larger_table_only_the_absent_opponent_is_replaced():
    found = by_player([table(1, {1: 1, 2: 2, 3: 3}, [3])])
    assert [found[player][2:] for player in (1, 2, 3)] == [
        (1, (0.75, 0.75, 1)),
        (0.5, (0.75, 0.25, 0)),
        (0, (0, 0, 0)),
    ]


def test_a_round_robins_tie_breaks_worked_out_by_hand():
    places = [{1: 1, 2: 2}, {3: 1, 4: 2}, {5: 1}, {1: 1, 3: 2}, {5: 1, 2: 1}, {4: 1}]
    tables = [table(1 + at // 3, each) for at, each in enumerate(places)] + [Outcome(3, [6, 7], {})]
    assert list(by_player(tables, is_swiss=False).values()) == [
        (1, 1, 2, (1.5, 1.5, 2)),
        (2, 5, 1.5, (0.5, 0.25, 0)),
        (3, 3, 1, (3, 1, 1)),
        (4, 4, 1, (1, 0, 0)),
        (5, 2, 0.5, (3.5, 0.75, 0)),
        (6, 6, 0, (0, 0, 0)),
        (6, 7, 0, (0, 0, 0)),
    ]


def test_the_others_move_up_past_someone_who_holds_no_place():
    found = by_player([table(1, {1: 1, 2: 2, 3: 3})], last=[1])
    assert [(player, each.rank) for player, each in found.items()] == [(2, 1), (3, 2), (1, 3)]
