from games.models import LeaveReason, Status
from games.ratings import farming, rebuild
from tests.support.results import amend, result, running


def repeated(*users):
    return farming.reached_daily_limit([user.pk for user in users])


def test_the_sixth_match_in_a_day_is_repeated_until_the_first_is_a_day_old(alice, bob, clock):
    result(alice, bob)
    clock.advance(hours=23)
    for _ in range(3):
        result(bob, alice)
    assert not repeated(alice, bob)
    running([alice, bob])
    assert repeated(alice, bob)
    clock.advance(hours=1)
    assert not repeated(alice, bob)


def test_only_rated_matches_among_exactly_those_players_count_in_either_game(alice, bob, carol):
    for _ in range(3):
        result(alice, bob)
    result(alice, bob, rated=False)
    result(alice, bob, game="ditic")
    result(alice, bob, carol)
    result(alice, carol)
    result(bob, carol)
    running([alice, bob], status=Status.CANCELLED)
    amend(result(alice, bob), status=Status.VOIDED)
    assert not repeated(alice, bob)
    result(alice, bob)
    assert repeated(alice, bob)
    assert not repeated(alice, bob, carol)
    assert not repeated(alice)


def resignation(winner, loser, events):
    match = result(winner, loser, seq=events)
    match.seats.filter(user=loser).update(left=LeaveReason.RESIGNED)
    return match


def test_three_quick_resignations_are_suspicious_and_late_ones_are_not(alice, bob, carol, dave):
    quick = [resignation(alice, bob, events=10) for _ in range(3)]
    for events in (10, 10, 90):
        resignation(carol, dave, events)
    [pair] = farming.suspicious_pairs()
    assert (pair.gainer, pair.giver, pair.meetings.resigns_quickly) == (alice, bob, True)
    assert sorted(pair.meetings.match_ids) == [match.pk for match in quick]

    amend(quick[0], status=Status.VOIDED)
    rebuild.repair_stale()
    assert farming.suspicious_pairs() == []


def test_one_sided_gains_over_both_games_are_suspicious_for_a_month(alice, bob, carol, dave, clock):
    for number in range(6):
        result(alice, bob, game="ditic" if number % 2 else "otrixx")
        result(carol, dave, places=[1, 2] if number % 3 else [2, 1])
    [pair] = farming.suspicious_pairs()
    assert (pair.gainer, pair.meetings.one_sided, pair.meetings.wins) == (alice, True, 6)
    assert round(pair.meetings.points, 6) == round(
        sum(entry.change for entry in alice.rating_entries.all()), 6
    )
    clock.advance(days=31)
    assert farming.suspicious_pairs() == []


def test_a_busy_sites_list_is_kept_until_a_result_changes(
    alice, bob, monkeypatch, django_assert_num_queries, django_capture_on_commit_callbacks
):
    monkeypatch.setattr(farming, "MAX_UNCACHED_PAIRS", 1)
    quick = [resignation(alice, bob, events=10) for _ in range(3)]
    pairs = farming.suspicious_pairs()
    with django_assert_num_queries(1):
        assert farming.suspicious_pairs() == pairs != []
    with django_capture_on_commit_callbacks(execute=True):
        amend(quick[0], status=Status.VOIDED)
    assert farming.suspicious_pairs() == []
