from datetime import UTC, datetime, timedelta

import pytest
import time_machine
from django.utils.html import escape

from games import catalog, wording
from games.exercises import progress
from games.exercises.models import Progress
from games.personal_data import data_export
from games.puzzles import collection, daily, positions
from games.records.parser import parse
from games.records.replay import final_position
from games.thinking.processes import Pool
from tests.support.exercises import act, play_line, seq_of, writes_of_looking

GAMES = pytest.mark.parametrize("game", ["otrixx", "ditic"])

pytestmark = pytest.mark.standalone  # The lessons' tests cover storing progress on PostgreSQL.


def solve(client, game, number):
    return play_line(client, f"/puzzles/{game}/{number}/", collection.get(game, number).lines[0])


def miss(client, game, number):
    wrong = set(positions.position(game, number).legal()) - set(collection.get(game, number).answers)
    return act(client, f"/puzzles/{game}/{number}/", min(wrong))


def first(game, wanted):
    return next(n for n in range(1, collection.count(game) + 1) if wanted(collection.get(game, n)))


@pytest.mark.parametrize(
    ("game", "kind"), [("otrixx", "win"), ("otrixx", "best"), ("ditic", "win"), ("ditic", "goal")]
)
def test_every_equally_good_answer_is_accepted_and_explained(client, db, game, kind):
    number = first(game, lambda puzzle: puzzle.kind == kind and len(puzzle.answers) > 1)
    puzzle = collection.get(game, number)
    for line in puzzle.lines:
        assert (
            escape(wording.reason(game, *puzzle.reason))
            in play_line(client, f"/puzzles/{game}/{number}/", line).text
        )


@GAMES
def test_the_answer_comes_with_its_reason_and_marks(client, db, game):
    number = first(game, lambda puzzle: puzzle.kind == "win")
    url, puzzle = f"/puzzles/{game}/{number}/", collection.get(game, number)
    reason = escape(wording.reason(game, *puzzle.reason))
    miss(client, game, number)
    asked, answered = client.get(url).text, client.get(url, {"answer": 0}).text
    for telling in reason, 'class="concerned"':
        assert (asked.count(telling), answered.count(telling)) == (0, 1)


def test_a_win_in_two_actions_is_solved_only_by_both(client, db):
    number = first("ditic", lambda puzzle: all(len(line) == 2 for line in puzzle.lines))
    url, line = f"/puzzles/ditic/{number}/", collection.get("ditic", number).lines[0]
    miss(client, "ditic", number)
    half = act(client, url, line[0])
    assert "Solved!" not in half.text
    assert 'id="answer"' in client.get(url, {"answer": seq_of(half)}).text
    assert "Solved!" in act(client, url, line[1], seq_of(half)).text


def test_a_streak_counts_new_puzzles_solved_at_the_first_try(client_for, alice):
    client = client_for(alice)
    for number in 1, 2, 2:
        reply = solve(client, "otrixx", number)
    assert "Streak: 2" in reply.text
    assert 'href="/puzzles/otrixx/3/"' in reply.text
    miss(client, "otrixx", 1)
    assert Progress.objects.get().streak == 2
    assert "Show the answer" not in client.get("/puzzles/otrixx/3/").text
    assert "Show the answer" in miss(client, "otrixx", 3).text
    solve(client, "otrixx", 3)
    assert Progress.objects.values_list("streak", "best_streak", "solved").get() == (0, 2, [1, 2, 3])


def test_the_answer_is_shown_only_after_a_first_try(client, db):
    number = first("ditic", lambda puzzle: len(puzzle.lines[0]) > 1)
    url = f"/puzzles/ditic/{number}/"
    for seq in 0, 1:
        page = client.get(f"{url}?answer={seq}")
        assert ('id="answer"' in page.text, page.context["position"].seq) == (False, 0)
    miss(client, "ditic", number)
    assert 'id="answer"' in client.get(f"{url}?answer=0").text


@pytest.mark.parametrize(
    ("logged_out", "streak", "best"),
    [([-3], 0, 2), ([3, -4, 5], 1, 2), ([3, 4], 4, 4), ([1, 2, 9, 3], 3, 3), ([-1], 2, 2), ([-3, 3], 0, 2)],
)
def test_tries_made_logged_out_count_as_the_accounts(
    client, client_for, alice, log_in, logged_out, streak, best
):
    """A negative number is a miss. The account has missed 9, and then solved 1 and 2."""
    for browser, numbers in (client_for(alice), [-9, 1, 2]), (client, logged_out):
        for number in numbers:
            (solve if number > 0 else miss)(browser, "otrixx", abs(number))
    log_in("alice")
    saved = Progress.objects.get()
    assert (saved.streak, saved.best_streak) == (streak, best)
    assert sorted(saved.solved) == sorted({1, 2, *(number for number in logged_out if number > 0)})


def test_a_visitors_streak_is_kept_on_signing_up(client, sign_up):
    solve(client, "ditic", 1)
    sign_up("newcomer")
    assert "Streak: 2" in solve(client, "ditic", 2).text


def test_a_goal_is_stated_on_the_page_and_in_the_api(client, db):
    number = first("ditic", lambda puzzle: puzzle.reason == ["merges", {"value": 5}])
    task = "Merge two dice into a 5 this turn."
    page, puzzle = client.get(f"/puzzles/ditic/{number}/").text, client.get(f"/api/v1/puzzles/ditic/{number}")
    assert (task in page, "much better" in page) == (True, False)
    assert (puzzle.json()["kind"], puzzle.json()["goal"]) == ("best", task)
    assert "does not reach the goal" in miss(client, "ditic", number).text


BEFORE_REPLACEMENT = {
    "steps": [],
    "solved": [*range(1, 200)],
    "missed": [2, 200],
    "streak": 5,
    "best_streak": 9,
}


def store_in_session(client, fields):
    session = client.session
    session[progress.SESSION_KEY] = {"ditic": fields}
    session.save()


@pytest.mark.parametrize("has_account", [True, False])
def test_progress_in_replaced_puzzles_keeps_its_counts_and_marks_no_new_one(
    client, client_for, alice, has_account
):
    if has_account:
        client = client_for(alice)
        Progress.objects.create(user=alice, game="ditic", **BEFORE_REPLACEMENT)
    else:
        store_in_session(client, BEFORE_REPLACEMENT)
    page = client.get("/puzzles/ditic/2/?answer=0").text
    for kept in "Streak: 5", "Solved: 0 of 200. Best streak: 9.", "your total is 199.":
        assert kept in page
    assert 'id="answer"' not in page
    assert "Show the answer" not in page
    with time_machine.travel(datetime(2027, 1, 2, tzinfo=UTC)):
        assert daily.number("ditic") in BEFORE_REPLACEMENT["solved"]
        assert "Solved!" not in client.get("/rules/").text
        solve(client, "ditic", daily.number("ditic"))
        assert "Solved!" in client.get("/rules/").text
    reply = solve(client, "ditic", 2).text
    for grown in "Streak: 7", "Solved: 2 of 200.", "your total is 201.", 'href="/puzzles/ditic/3/"':
        assert grown in reply


def test_a_visitors_replaced_puzzles_reach_their_account_and_its_download(client, alice, log_in):
    store_in_session(client, {"steps": [], "solved": [1, 47], "missed": [3], "streak": 2, "best_streak": 2})
    solve(client, "ditic", 1)
    log_in("alice")
    [row] = data_export.export(alice)["lessons_and_puzzles"]
    assert (row["solved"], row["missed"], row["streak"]) == ([1], [], 3)
    assert (row["solved_of_replaced_puzzles"], row["missed_of_replaced_puzzles"]) == ([1, 47], [3])


@GAMES
def test_the_daily_puzzle_is_the_same_for_everyone_and_repeats_only_after_all(
    client, client_for, alice, game
):
    alice.time_zone = "Pacific/Kiritimati"
    alice.save()
    evening, seen = datetime(2027, 1, 1, 23, 30, tzinfo=UTC), []
    with time_machine.travel(evening, tick=False):
        number = client.get(f"/api/v1/puzzles/{game}/daily").json()["number"]
        for viewer, offered_on in (client, "/rules/"), (client_for(alice), "/"):
            assert f'/puzzles/{game}/{number}/" readonly' in viewer.get(f"/puzzles/{game}/").text
            assert f'href="/puzzles/{game}/"' in viewer.get(offered_on).text
    for day in range(collection.count(game)):
        with time_machine.travel(evening + timedelta(days=day), tick=False):
            seen.append(daily.number(game))
    assert sorted(seen) == list(range(1, collection.count(game) + 1))


@GAMES
def test_the_api_gives_a_record_whose_position_allows_the_answers(client, db, game):
    puzzle = client.get(f"/api/v1/puzzles/{game}/200").json()
    assert (set(puzzle), puzzle["number"]) == ({"number", "kind", "goal", "record", "answers"}, 200)
    assert set(puzzle["answers"]) < set(final_position(parse(puzzle["record"], catalog.RULESETS)).legal())


@pytest.mark.parametrize(
    "path", ["otrixx/0", "otrixx/99999", "otrixx/x", "otrixx/-1", "chess/1", "chess/daily"]
)
def test_a_bad_address_is_not_found(client, db, path):
    assert client.get(f"/puzzles/{path}/").status_code == 404
    assert client.get(f"/api/v1/puzzles/{path}").status_code == 404


def test_looking_writes_nothing_and_starts_no_search(client, client_for, alice, monkeypatch):
    monkeypatch.delattr(Pool, "run")
    urls = ["/puzzles/otrixx/", "/puzzles/ditic/7/", "/puzzles/ditic/7/?answer=0", "/api/v1/puzzles/ditic/7"]
    assert writes_of_looking(client, *urls) == writes_of_looking(client_for(alice), *urls) == []
