"""The migrations that rewrite rows, on rows as earlier releases wrote them."""

from importlib import import_module
from types import SimpleNamespace

import pytest
from django.db import connection
from django.db.migrations.loader import MigrationLoader

from accounts import blocks, mentions, personal_data
from accounts.mentions import Stored
from accounts.models import User
from games.chat.models import Message
from games.models import Kind, Match, Status, Terms
from games.moderation.models import Announcement, AuditEntry, Report
from games.notifications.models import Notice
from games.reviews import analysis
from games.reviews.models import Review
from games.services import lobby
from games.tournaments.models import Tournament
from tests.support import tournaments
from tests.support.matches import fresh, on_one_device, start_match, won_match
from tests.support.moderation import notices_of
from tests.support.people import make_user


@pytest.fixture
def migrate(db):
    def run(module, function):
        apps = MigrationLoader(connection).project_state().apps
        with connection.cursor() as cursor:
            editor = SimpleNamespace(connection=connection, execute=cursor.execute)
            getattr(import_module(module), function)(apps, editor)

    return run


def test_stored_names_become_ids_and_read_as_before(migrate, alice, bob, carol):
    text, match = Stored("Alice is rude, says ALICE."), start_match("otrixx", [alice, bob])
    AuditEntry.objects.create(moderator=carol, act="warn", player=bob, reason=Stored(f"⟦{bob.pk}⟧: {text}"))
    Report.objects.create(kind="player", reporter=carol, player=bob, topic="abuse", text=text)
    Notice.objects.create(user=bob, kind="player_moderated", params={"act": "warn", "reason": text})
    Message.objects.create(match=match, author=bob, text=text)
    User.objects.filter(pk=bob.pk).update(suspension_reason=text)
    make_user("rude")

    for app in "chat", "moderation":
        migrate(f"games.{app}.migrations.0002_names_as_ids", "store_names_as_ids")

    stored = [
        AuditEntry.objects.get().reason,
        Report.objects.get().text,
        Notice.objects.get().params["reason"],
        Message.objects.get().text,
        User.objects.get(pk=bob.pk).suspension_reason,
    ]
    assert "alice" not in str(stored).lower()
    assert all("rude" in each for each in stored[:4])  # That account is younger than the texts.
    assert [mentions.to_names(each) for each in stored] == [f"bob: {text}", *[text] * 4]
    assert notices_of(bob) == [f"A moderator has given you a warning. Reason: {text}"]


def test_a_challenge_that_a_block_only_hid_is_closed(migrate, alice, bob, carol):
    hidden, other = (
        lobby.challenge(alice, Terms("ditic"), ["bob"]),
        lobby.challenge(carol, Terms("ditic"), ["bob"]),
    )
    blocks.block(bob, alice)
    migrate("games.migrations.0002_end_blocked_challenges", "end_blocked_challenges")
    lobby.expire_stale()
    assert (fresh(hidden).status, fresh(other).status) == (Status.CANCELLED, Status.OPEN)


def test_a_word_comes_back_unless_the_text_concerns_its_player(migrate, alice, bob, carol):
    word, gone, match = make_user("not"), make_user("gone"), start_match("otrixx", [alice, bob])
    text = mentions.to_ids("Not bob, NOT gone", User.objects.all())
    personal_data.anonymise(gone)
    AuditEntry.objects.create(moderator=carol, act="void", match=match, reason=text)
    Report.objects.create(kind="player", reporter=carol, player=bob, topic="abuse", text=text)
    Notice.objects.create(user=bob, kind="player_moderated", params={"act": "warn", "reason": text})
    Message.objects.create(match=match, author=alice, text=text)
    User.objects.filter(pk=bob.pk).update(suspension_reason=text)
    Announcement.objects.create(texts={"fr": text})

    migrate("games.moderation.migrations.0005_words_back", "put_words_back")

    stored = {
        AuditEntry.objects.get().reason,
        Report.objects.get().text,
        Notice.objects.get().params["reason"],
        Message.objects.get().text,
        User.objects.get(pk=bob.pk).suspension_reason,
    }
    assert f"⟦{word.pk}" in text
    assert stored == {f"Not ⟦{bob.pk}⟧, NOT ⟦{gone.pk}⟧"}
    assert Announcement.objects.get().texts == {"fr": "Not bob, NOT Compte supprimé"}


def test_stored_matches_get_the_kind_that_a_new_one_would(migrate, alice, bob):
    start_match("otrixx", [alice, bob, "1"])
    start_match("otrixx", [alice, "1"])
    lobby.open_table(alice, Terms("otrixx", 3), bots=["1"])
    on_one_device(alice, "ditic", "Ann", "1")
    on_one_device(alice, "ditic", "Ann", "Ben")
    tournaments.started(alice, [alice, bob])
    Match.objects.update(kind=Kind.PEOPLE)

    migrate("games.migrations.0009_kinds", "set_kinds")

    kinds = list(Match.objects.order_by("pk").values_list("kind", flat=True))
    assert kinds == ["people", "computer", "people", "practice", "one_device", "tournament"]


def test_a_tournament_goes_on_after_a_result_that_the_old_worker_had_not_seen(migrate, alice, bob):
    cup = tournaments.started(alice, [alice, bob], rounds=1)
    tournaments.win(*tournaments.running(cup))
    cup.tables.update(state="playing")
    Tournament.objects.update(due_at=None)

    migrate("games.tournaments.migrations.0002_told_of_endings", "note_ended_matches")

    assert tournaments.worked(cup).status == Tournament.Status.FINISHED


def test_only_a_review_without_grades_is_made_again(migrate, alice, bob):
    old, new = (won_match("otrixx", alice, bob, seed=seed) for seed in (1, 2))
    Review.objects.create(match=old, status="done", result={"mistakes": []})
    Review.objects.create(match=new, status="done", result={"grades": {}})

    migrate("games.reviews.migrations.0002_grades", "analyse_again")
    analysis.analyse_due()

    assert {"grades", "blunders", "chances"} <= Review.objects.get(match=old).result.keys()
    assert Review.objects.get(match=new).result == {"grades": {}}
