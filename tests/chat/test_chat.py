from datetime import timedelta

import pytest
from django.utils import timezone

from accounts import blocks
from accounts.models import User
from config.models import SiteSettings
from config.refusals import Forbidden, Invalid, TooMany
from games.chat import access, reading, writing
from games.chat.models import Message
from games.models import Terms
from games.services import leaving, lobby
from tests.support.matches import fresh, start_match
from tests.support.people import make_user


@pytest.fixture
def match(alice, bob):
    return start_match("otrixx", [alice, bob])


def seen_by(user, match):
    return [str(message) for message in reading.page(access.chat_for(fresh(match), user)).messages]


def refusal(match, user, text="Hello"):
    with pytest.raises((Forbidden, Invalid, TooMany)) as caught:
        writing.say(fresh(match), User.objects.get(pk=user.pk), text)
    return caught.value.code


def change(user, **fields):
    User.objects.filter(pk=user.pk).update(**fields)
    user.refresh_from_db()


def test_players_talk_during_and_after_the_match(match, alice, bob):
    writing.say(match, alice, "Good luck")
    writing.say(leaving.resign(match.pk, bob), bob, "Sorry, I must go")
    assert seen_by(alice, match) == seen_by(bob, match) == ["Good luck", "Sorry, I must go"]


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("  two\r\nlines\t ", "two lines"),
        ("n\0ul \ud800", "nul"),
        ("\u202eturned round", "turned round"),
        ("👩\u200d👧 ça va ?", "👩\u200d👧 ça va ?"),
        ("🎲" * 500, "🎲" * 500),
    ],
    ids=["lines", "controls", "direction", "joiner", "longest"],
)
def test_text_is_tidied(match, alice, typed, kept):
    writing.say(match, alice, typed)
    assert seen_by(alice, match) == [kept]


@pytest.mark.parametrize(
    ("text", "code"),
    [("", "message_empty"), (" \0\u200b ", "message_empty"), ("a" * 501, "message_too_long")],
    ids=["empty", "invisible", "long"],
)
def test_unfit_text_is_refused(match, alice, text, code):
    assert refusal(match, alice, text) == code


def test_the_rate_is_limited_across_matches_and_recovers(match, alice, bob, clock, settings):
    # Redis expires keys by the real time.
    settings.CACHES = {"default": {"BACKEND": "django.core.cache.backends.locmem.LocMemCache"}}
    for number in range(15):
        writing.say(match, alice, str(number))
    assert refusal(start_match("ditic", [alice, bob]), alice) == "chat_too_fast"
    writing.say(match, bob, "Slow down")
    clock.advance(seconds=31)
    writing.say(match, alice, "Sorry")
    assert Message.objects.count() == 17


def test_an_outsider_has_no_chat(match, carol):
    assert refusal(match, carol) == "no_chat"


def test_no_chat_without_another_person(alice):
    guest = make_user("visitor", kind=User.Kind.GUEST)
    assert refusal(start_match("otrixx", [alice, "1"]), alice) == "no_chat"
    with_guest = start_match("otrixx", [alice, guest])
    assert refusal(with_guest, alice) == refusal(with_guest, guest) == "no_chat"


def test_a_challenge_is_no_way_to_write_to_someone(alice, bob):
    match = lobby.challenge(alice, Terms("otrixx"), ["bob"])
    assert refusal(match, alice) == refusal(match, bob) == "no_chat"


def test_the_site_switch_closes_every_chat(match, alice, bob):
    writing.say(match, alice, "Hello")
    SiteSettings.objects.create(chat_enabled=False)
    assert refusal(match, alice) == "no_chat"
    assert reading.unread_counts(bob, [match.pk]) == {}


def test_chat_turned_off_neither_reads_nor_writes(match, alice, bob):
    writing.say(match, alice, "Hello")
    change(bob, chat=False)
    assert (refusal(match, bob), refusal(match, alice)) == ("chat_off", "nobody_listens")
    assert (seen_by(bob, match), reading.unread_counts(bob, [match.pk])) == ([], {})


@pytest.mark.parametrize(("field", "code"), [("muted_until", "muted"), ("suspended_until", "suspended")])
def test_a_sanction_stops_writing_until_it_ends(match, alice, clock, field, code):
    change(alice, **{field: timezone.now() + timedelta(days=1)})
    assert refusal(match, alice) == code
    clock.advance(days=1)
    assert writing.say(fresh(match), alice, "I am back").pk


def test_a_blocker_neither_writes_nor_reads_and_the_other_is_not_told(match, alice, bob):
    writing.say(match, bob, "Something rude")
    blocks.block(alice, bob)
    writing.say(match, bob, "Something ruder")
    assert refusal(match, alice) == "nobody_listens"
    assert (seen_by(alice, match), reading.unread_counts(alice, [match.pk])) == ([], {})


def test_at_a_larger_table_a_block_hides_only_that_player_from_the_blocker(alice, bob, carol):
    match = start_match("otrixx", [alice, bob, carol])
    blocks.block(alice, bob)
    for user in (alice, bob, carol):
        writing.say(match, user, user.username)
    assert seen_by(alice, match) == ["alice", "carol"]
    assert seen_by(bob, match) == ["alice", "bob", "carol"]
    assert seen_by(carol, match) == ["alice", "bob", "carol"]


def test_unread_counts_take_one_query(match, alice, bob, carol, django_assert_num_queries):
    other, foreign = start_match("ditic", [alice, bob]), start_match("ditic", [carol, bob])
    first, *_, last = [writing.say(match, bob, text) for text in "abcd"]
    writing.say(other, bob, "e")
    writing.say(other, alice, "her own")
    writing.say(foreign, bob, "not for her")
    reading.mark_read(access.chat_for(match, alice), first.pk)
    writing.hide(last)
    with django_assert_num_queries(1):
        assert reading.unread_counts(alice, [match.pk, other.pk, foreign.pk]) == {match.pk: 2, other.pk: 1}


def test_the_read_mark_moves_neither_back_nor_past_the_last_message(match, alice, bob):
    chat = access.chat_for(match, alice)
    first, _ = writing.say(match, bob, "a"), writing.say(match, bob, "b")
    reading.mark_read(chat, 10**15)
    reading.mark_read(chat, first.pk)
    writing.say(match, bob, "c")
    assert reading.unread_counts(alice, [match.pk]) == {match.pk: 1}


def test_erasing_removes_only_that_players_words(match, alice, bob):
    writing.say(match, alice, "Mine")
    writing.say(match, bob, "Theirs")
    assert [row["text"] for row in reading.export(alice)] == ["Mine"]
    writing.erase(alice)
    assert seen_by(bob, match) == ["Theirs"]
