import pytest
from django.core.exceptions import ValidationError
from django.core.management import CommandError, call_command
from django.db import IntegrityError
from django.test import Client

from accounts import names
from accounts.models import User
from tests.support.people import make_user

pytestmark = pytest.mark.django_db


def test_only_the_first_marie_is_accepted(sign_up):
    replies = [sign_up(name, through=Client()) for name in ("Marie", "marie", "M\u0430rie", "admin")]

    assert replies[0].status_code == 302
    for reply, reason in zip(replies[1:], ("already taken", "mixes alphabets", "reserved"), strict=True):
        assert reason in reply.text
    assert list(User.objects.values_list("username", flat=True)) == ["Marie"]


@pytest.mark.parametrize(
    "name", ["Zoé", "Jean-Noël", "Łukasz", "Мария", "さくら山", "किरण", "Nguyễn", "j.p_2", "Al", "badminton"]
)
def test_real_names_are_accepted(name):
    assert names.clean(name) == name


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("A", "between 2 and 30"),
        ("a" * 31, "between 2 and 30"),
        ("two words", "only have letters"),
        ("a@example.org", "only have letters"),
        ("<b>hi", "only have letters"),
        ("Ma\u200brie", "only have letters"),
        ("Marie\ufe0f", "only have letters"),
        ("\u3164\u3164", "only have letters"),
        ("..", "must start with"),
        ("ADM1N", "reserved"),
        ("Admin_2", "reserved"),
        ("Modérateur", "reserved"),
        ("Deleted-account", "reserved"),
        ("ZOÉ", "already taken"),
        ("Zoe\u0301", "already taken"),
        ("Ｚｏé", "already taken"),
        ("AIice", "looks too much like Alice"),
        ("A1ice", "looks too much like Alice"),
        ("\u0441\u043e\u0441\u043e", "looks too much like coco"),
    ],
)
def test_a_refusal_gives_its_reason(name, reason):
    for taken in ("Zoé", "Alice", "coco"):
        make_user(taken)
    with pytest.raises(ValidationError, match=reason):
        names.clean(name)


def test_an_accent_makes_a_different_name():
    make_user("Zoé")
    assert names.clean("Zoe") == "Zoe"


@pytest.mark.parametrize("twin", ["ÉLISE", "É1ise"])
def test_the_database_refuses_look_alikes_even_in_bulk(twin):
    make_user("Élise")
    with pytest.raises(IntegrityError):
        User.objects.bulk_create([User(username=twin)])


def test_losing_the_race_for_a_name_is_a_plain_refusal(sign_up, monkeypatch):
    make_user("Marie")
    monkeypatch.setattr(names, "clean", lambda name: name)
    assert "already taken" in sign_up("marie").text


def test_finding_a_player():
    elise = make_user("Élise")
    assert names.find_user(" éLISE ") == elise
    assert [names.find_user(name) for name in ("É1ise", "", "a\0b")] == [None] * 3


def test_the_operator_can_be_called_admin_without_email(monkeypatch, log_in):
    monkeypatch.setenv("DJANGO_SUPERUSER_PASSWORD", "long enough")
    call_command("createsuperuser", "--noinput", "--username", "admin", verbosity=0)

    assert User.objects.get().is_superuser
    assert log_in("Admin", "long enough").status_code == 302
    with pytest.raises(CommandError, match="already taken"):
        call_command("createsuperuser", "--noinput", "--username", "ADMIN", "--email", "a@example.org")


@pytest.mark.parametrize("length", [31, 200])
def test_a_long_name_is_told_the_real_limit(sign_up, length):
    errors = sign_up("x" * length).context["form"].errors
    assert errors["username"][0] == "A name must have between 2 and 30 characters."
