"""Each preview changes nothing, and says what confirming it then does."""

from datetime import timedelta
from html import unescape
from types import SimpleNamespace

import pytest
from django.apps import apps

from games.bot_accounts import labels
from games.chat import writing
from games.models import Match, SiteClock, Status, Terms
from games.moderation import announcing, ladder, matches, players, reports
from games.moderation.admin.actions.base import Action
from games.moderation.models import AuditEntry
from games.ratings import preview as ratings
from games.ratings import rebuild
from games.ratings.models import Standing
from games.services import leaving, lobby
from games.tournaments import directing
from games.tournaments.models import Tournament
from games.tournaments.results import Results
from tests.support import tournaments
from tests.support.groups import group_of, match_in
from tests.support.matches import play_opening, start_match, won_match
from tests.support.moderation import REASON, page_of, preview
from tests.support.results import result, standing

pytestmark = pytest.mark.usefixtures("pushes")

CASES = {}
SITE = "/admin/games/match/{}/"


def case(slug, *sentences):
    """The function sets the scene, and returns the action's subject and the form's fields."""

    def register(scene):
        CASES[scene.__name__] = (slug, scene, sentences)

    return register


def running(s, *others):
    return play_opening(start_match("otrixx", [s.alice, s.bob, *others]))


def round_robin(s, *, opened=True):
    cup = tournaments.started(s.dave, [s.alice, s.bob, s.carol], system="round_robin")
    for match in tournaments.running(cup) * opened:
        play_opening(match)
    return cup


def finished_cup(s):
    cup = tournaments.play_round(tournaments.started(s.dave, [s.alice, s.bob], rounds=1))
    return cup.matches.get()


@case("remove", "alice is removed from the tournament", "The match ends, with this result: 1. bob, 2. alice.")
def removed_from_a_rated_round_robin(s):
    return round_robin(s), {"player": s.alice.pk}


@case("remove", "Not rated: a player forfeited", "No rating changes", "bob’s points go from")
def removed_before_moving_in_a_round_robin(s):
    return round_robin(s, opened=False), {"player": s.alice.pk}


@case(
    "suspend", "Not rated: a player forfeited", "No rating changes", "alice is withdrawn from the tournament"
)
def suspended_before_moving_in_a_round_robin(s):
    round_robin(s, opened=False)
    return s.alice, {"minutes": 60}


@case(
    "suspend",
    "The tournament is called off",
    "The table is closed",
    "alice loses their seat",
    "others play on",
)
def an_organiser_is_suspended(s):
    tournaments.opened(s.alice, [s.bob])
    lobby.open_table(s.alice, Terms("otrixx"))
    lobby.join(lobby.open_table(s.bob, Terms("otrixx", 3)).pk, s.alice)
    running(s), running(s, s.carol), start_match("ditic", [s.alice, s.bob])
    return s.alice, {"minutes": 0}


@case("undo-forfeit", "alice is back in the match", "bob is back in the match", "never been played")
def the_first_of_two_forfeits_is_undone(s):
    match = running(s, s.carol)
    for user in s.alice, s.bob:
        leaving.resign(match.pk, user)
    return match, {"colour": match.seat_of(s.alice).colour}


@case("undo-forfeit", "under way again", "alice’s points go from 1 to 0")
def a_forfeit_is_undone_in_a_finished_tournament(s):
    match = finished_cup(s)
    return match, {"colour": match.seat_of(s.bob).colour}


@case("declare", "Its podium becomes: 1. bob.", "Its result becomes: 1. bob, 2. alice.")
def a_tournaments_result_is_corrected(s):
    match = finished_cup(s)
    return match, {f"place_{seat.colour}": 3 - seat.place for seat in match.seating}


@case("remove", "That ends its round")
def one_of_the_last_two_is_removed(s):
    return tournaments.started(s.dave, [s.alice, s.bob]), {"player": s.alice.pk}


@case("resume", "The tournament is no longer paused.", "Play goes on")
def a_tournament_is_resumed(s):
    cup = tournaments.started(s.dave, [s.alice, s.bob])
    directing.pause(cup.pk, s.dave)
    return tournaments.worked(cup), {}


@case("undo", "The tournament is under way again", "It goes on from step")
def an_organisers_finish_is_undone(s):
    cup = tournaments.started(s.dave, [s.alice, s.bob])
    play_opening(tournaments.running(cup)[0])
    directing.finish(cup.pk, s.dave)
    return tournaments.worked(cup), {"act": cup.acts.get().pk}


@case("stop", "The tournament is called off", "ends for good")
def a_tournament_is_stopped(s):
    return round_robin(s), {}


@case("rename", "will be called “Cup 🩷”")
def a_tournament_is_renamed(s):
    return tournaments.opened(s.alice), {"name": "Cup  🩷"}


@case("remove", "The match ends, with this result: 1. bob, 2. alice.")
def a_leader_is_removed_from_a_group(s):
    group = group_of(s.alice, s.bob)
    play_opening(match_in(group, s.alice, s.bob))
    return group, {"player": s.alice.pk}


@case("leader", "be sure who this is")
def a_group_gets_a_leader(s):
    return group_of(s.alice), {"name": "bob"}


@case("close", "accounts that this group looks after are deleted", "The table is closed")
def a_group_is_closed(s):
    group = group_of(s.alice)
    lobby.open_table(s.alice, group.usual_terms("otrixx"))
    return group, {}


@case("void", "never been played", "through later matches")
def an_old_result_is_voided(s):
    match = won_match("otrixx", s.alice, s.bob)
    result(s.carol, s.alice)
    return match, {}


@case("restore", "Its result counts again: 1. alice, 2. bob.")
def a_void_is_undone(s):
    matches.void(s.rhea, (match := won_match("otrixx", s.alice, s.bob)).pk, REASON)
    rebuild.repair_stale()
    return match, {}


@case("void-matches", "never been played", "ends for good")
def a_players_matches_are_voided(s):
    won_match("otrixx", s.alice, s.bob), won_match("ditic", s.carol, s.alice), running(s)
    return s.alice, {"first": "2000-01-01", "last": "2999-01-01"}


@case("remove", "The match is cancelled. A player left before everyone had played.")
def removed_from_a_match_before_moving(s):
    match = start_match("otrixx", [s.alice, s.bob])
    return match, {"colour": match.colours[0]}


@case("pause", "The clock stops")
def a_match_is_paused(s):
    return running(s), {}


@case("resume", "Play goes on")
def a_match_is_resumed(s):
    matches.set_paused(s.rhea, (match := running(s)).pk, REASON, paused=True)
    return match, {}


@case("time", "gets 1 hour more")
def time_is_given(s):
    match = running(s)
    return match, {"colour": match.to_act, "minutes": 60}


@case("unmute")
def a_mute_is_lifted(s):
    players.mute(s.rhea, s.alice, REASON, None)
    return s.alice, {}


@case("unsuspend")
def a_suspension_is_lifted(s):
    players.suspend(s.rhea, s.alice, REASON, None)
    return s.alice, {}


@case("hide")
def a_message_is_hidden(s):
    return SITE.format(f"messages/{writing.say(running(s), s.alice, 'Boo').pk}/hide"), {}


@case("restart-clocks")
def the_clocks_are_restarted(s):
    running(s)
    matches.set_clocks_paused(s.rhea, REASON, paused=True)
    return SITE.format("restart-clocks"), {}


@case("label-bot", "The table is closed", "ranked only among bots")
def a_host_is_labelled_as_a_bot(s):
    lobby.open_table(s.alice, Terms("otrixx"))
    return s.alice, {}


@case("unlabel-bot", "ranked among people again")
def a_bot_label_is_removed(s):
    return labels.declare(s.alice), {}


@case("unannounce")
def an_announcement_is_taken_down(s):
    announcing.post(s.rhea, {"en": "Hello"}, timedelta(days=1))
    return SITE.format("unannounce"), {}


@case("off-ladder", "as if it had never been played", "This match is not rated.", "through later")
def taken_off_the_ladder(s):
    result(s.alice, s.bob), result(s.bob, s.carol), result(s.dave, s.alice), running(s)
    return s.alice, {"since": "2001-01-01"}


@case("void-wins", "as if it had never been played")
def earlier_wins_voided(s):
    match = result(s.alice, s.bob)
    ladder.take_off(s.rhea, s.alice, REASON, match.ended_at + timedelta(days=1))
    return s.alice, {"since": "2001-01-01"}


@case("on-ladder", "Its result counts again: 1. alice, 2. bob.")
def put_back_on_the_ladder(s):
    match = result(s.alice, s.bob)
    ladder.take_off(s.rhea, s.alice, REASON, match.started_at)
    rebuild.rebuild(match.game)
    return s.alice, {}


for slug, fields in {
    "warn": {},
    "mute": {"minutes": 60},
    "rights": {"role": "moderator"},
}.items():
    CASES[slug] = (slug, lambda s, fields=fields: (s.alice, fields), ())
for slug in "uphold", "dismiss":
    CASES[slug] = (
        slug,
        lambda s: (reports.file(s.bob, reports.about_player(s.bob, "alice"), "other"), {}),
        (),
    )
for slug, fields in {"pause-clocks": {}, "announce": {"en": "Hello", "minutes": 60}}.items():
    CASES[slug] = (slug, lambda s, slug=slug, fields=fields: (SITE.format(slug), fields), ())


def every_row():
    return {
        model._meta.label: list(model._base_manager.order_by("pk").values()) for model in apps.get_models()
    }


def outcome():
    """What a preview has to tell of: each match and tournament by name, and each rating."""
    found = {
        str(match): (
            match.status,
            match.rated,
            match.paused,
            list(match.seats.values("user", "left", "place").order_by("pk")),
        )
        for match in Match.objects.all()
    }
    for cup in Tournament.objects.all():
        entrants = list(cup.entrants.order_by("pk").values_list("user", "out", "rank"))
        found[cup.pk] = (cup.title, cup.status, cup.paused, entrants, Results(cup).standings)
    return found, {(row.user_id, row.ladder_id): row.shown for row in Standing.objects.live()}


@pytest.mark.parametrize("name", CASES)
def test_a_preview_is_what_then_happens(
    name, act, client_for, rhea, alice, bob, carol, dave, django_capture_on_commit_callbacks
):
    slug, scene, sentences = CASES[name]
    subject, fields = scene(SimpleNamespace(rhea=rhea, alice=alice, bob=bob, carol=carol, dave=dave))
    url, client = subject if isinstance(subject, str) else page_of(subject, slug), client_for(rhea)
    SiteClock.load()  # Its first use makes its row.
    rows, (things, old_ratings) = every_row(), outcome()

    with django_capture_on_commit_callbacks() as after_commit:
        page = preview(client, url, **fields)
    assert (page.status_code, after_commit, every_row() == rows) == (200, [], True)
    assert [sentence for sentence in sentences if sentence not in unescape(page.text)] == []

    with django_capture_on_commit_callbacks(execute=True):
        preview(client, url, **fields, confirm=page.context["preview_digest"])
    assert AuditEntry.objects.count() > len(rows["moderation.AuditEntry"])
    shown, (new_things, new_ratings) = page.context["preview"], outcome()
    changed = [key for key in new_things if new_things[key] != things.get(key)]
    assert [change.subject for change in shown.tournaments] == [
        things[k][0] for k in changed if isinstance(k, int)
    ]
    assert {change.subject.partition(" (")[0] for change in shown.matches} == {
        key if key in things else "A new match" for key in changed if isinstance(key, str)
    }
    moved = {
        key: (old_ratings.get(key, 1500), new_ratings.get(key, 1500)) for key in old_ratings | new_ratings
    }
    assert {(s.user.pk, s.game.slug): (s.shown_before, s.shown_after) for s in shown.ratings.shifts} == {
        key: pair for key, pair in moved.items() if pair[0] != pair[1]
    }


def test_every_action_with_a_preview_has_a_case():
    def slugs(kind):
        return {None if kind.is_one_step else getattr(kind, "slug", None)}.union(
            *map(slugs, kind.__subclasses__())
        )

    assert slugs(Action) - {None} == {slug for slug, _scene, _sentences in CASES.values()}


@pytest.mark.parametrize("slug", ["void", "declare"])
def test_a_very_old_result_shows_its_direct_effect_and_how_many_follow(
    moderator_client, monkeypatch, alice, bob, carol, slug
):
    monkeypatch.setattr(rebuild, "MAX_RESULTS_IN_REQUEST", 3)
    monkeypatch.setattr(ratings.Replay, "advance", None)
    old = result(alice, bob)
    for _ in range(4):
        result(bob, carol)

    page = preview(moderator_client, page_of(old, slug), place_W=2, place_P=1)

    points = 20 if slug == "void" else 40
    shifts = page.context["preview"].ratings.shifts
    assert {shift.user: shift.shown_change for shift in shifts} == {alice: -points, bob: points}
    assert ("4 later results will be recalculated" in page.text, ">After<" in page.text) == (True, False)


def test_other_ratings_at_stake_mean_a_new_preview(moderator_client, alice, bob, carol):
    match = play_opening(start_match("otrixx", [alice, bob]))
    url, colour = page_of(match, "remove"), match.seat_of(bob).colour
    digest = preview(moderator_client, url, colour=colour).context["preview_digest"]
    for _ in range(3):
        result(alice, carol)

    assert "Things have changed" in preview(moderator_client, url, colour=colour, confirm=digest).text
    assert (standing(bob), Match.objects.get(pk=match.pk).status) == (None, Status.ACTIVE)
