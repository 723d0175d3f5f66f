from importlib import import_module
from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from games.chat import access, reading, writing
from games.chat.models import Unfolded
from games.following import follows
from games.personal_data import account_deletion, data_export
from tests.support.groups import group_of
from tests.support.matches import start_match


@pytest.fixture
def match(alice, bob):
    return start_match("otrixx", [alice, bob])


@pytest.fixture
def is_folded(client_for):
    return lambda match, reader: (
        "<details data-message" in client_for(reader).get(f"/matches/{match.pk}/chat/").text
    )


def test_a_strangers_messages_stay_folded_until_one_is_opened(match, alice, bob, client_for, is_folded):
    first = writing.say(match, bob, "Hello")
    writing.say(match, bob, "Call me")
    for _ in range(2):
        assert client_for(alice).get(f"/matches/{match.pk}/chat/").text.count("<details data-message") == 2
    assert not is_folded(match, bob)
    client_for(alice).post(f"/matches/{match.pk}/chat/refresh/", {"unfold": first.pk})
    writing.say(later := start_match("ditic", [alice, bob]), bob, "Again")
    assert not is_folded(match, alice) and not is_folded(later, alice)
    assert data_export.export(alice)["chat_unfolded"] == ["bob"]
    account_deletion.delete_account(bob)
    assert not Unfolded.objects.exists()


@pytest.mark.parametrize("how", ["follows", "shares a group", "wrote first", "is only followed"])
def test_someone_known_is_not_folded(match, alice, bob, is_folded, how):
    {
        "follows": lambda: follows.follow(alice, "bob"),
        "shares a group": lambda: group_of(alice, bob),
        "wrote first": lambda: writing.say(match, alice, "Hi"),
        "is only followed": lambda: follows.follow(bob, "alice"),
    }[how]()
    writing.say(match, bob, "Hello")
    assert is_folded(match, alice) == (how == "is only followed")


def test_the_upgrade_folds_nothing_that_was_read(alice, bob, carol):
    match = start_match("otrixx", [alice, bob, carol])
    reading.mark_read(access.chat_for(match, alice), writing.say(match, bob, "Read").pk)
    writing.say(match, carol, "Not read")
    import_module("games.chat.migrations.0005_unfold_what_was_read").unfold(
        apps, SimpleNamespace(connection=connection)
    )
    assert list(Unfolded.objects.values_list("reader", "author")) == [(alice.pk, bob.pk)]
