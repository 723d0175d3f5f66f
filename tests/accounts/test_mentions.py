import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from accounts import mentions, personal_data
from accounts.models import User
from games.notifications import inbox, outbox
from tests.support.people import make_user

DELETED = "Deleted account"


def to_ids(text):
    return mentions.to_ids(text, User.objects.all())


@pytest.mark.parametrize(
    ("name", "text", "afterwards"),
    [
        ("zoé", "Zoé, ZOÉ’s zoe\u0301. Zoe zoéx", f"{DELETED}, {DELETED}’s {DELETED}. Zoe zoéx"),
        ("jean-luc", "jean-luc and jean... @Jean-Luc!", f"{DELETED} and jean... @{DELETED}!"),
        ("j.r._", "ask j.r._ now", f"ask {DELETED} now"),
        ("राम", "राम रामा", f"{DELETED} रामा"),
        ("jean.dupont+jeux@famille.example.org", "(jean.dupont+jeux@famille.example.org.)", f"({DELETED}.)"),
        ("x" * 30, f"-{'x' * 30}- {'x' * 31}", f"-{DELETED}- {'x' * 31}"),
    ],
)
def test_a_name_is_erased_with_its_account_and_other_words_stay(db, name, text, afterwards):
    make_user("jean")
    user = make_user(name)
    stored = to_ids(text)
    personal_data.anonymise(user)
    assert mentions.to_names(stored) == afterwards


def test_typing_an_id_names_nobody(alice):
    assert mentions.to_names(to_ids(f"⟦{alice.pk}⟧")) == f"⟦{alice.pk}⟧"


@settings(derandomize=True, max_examples=60, deadline=None, suppress_health_check=list(HealthCheck))
@given(
    st.lists(
        st.sampled_from(["alice", "Alice", "BOB", "bo", "b", " ", "-", ".", "\n", "é", "1", "⟦", "⟧"])
    ).map("".join)
)
def test_a_text_reads_as_it_was_written_while_its_players_are_here(alice, bob, text):
    assert mentions.to_names(to_ids(text)).lower() == text.lower()


def test_letter_case_is_kept_as_a_name_can_be_an_ordinary_word(db):
    make_user("WiLL")
    text = "Will WiLL play? He will. WILL HE?"
    assert "will" not in to_ids(text).lower()
    assert mentions.to_names(to_ids(text)) == text


def test_a_list_of_notices_needs_no_query_for_the_players_that_it_is_about(
    alice, bob, django_assert_num_queries
):
    for _ in range(5):
        outbox.tell(
            alice, "player_moderated", {"act": "warn", "reason": to_ids("Be kind to bob.")}, about=bob
        )
    with django_assert_num_queries(1):
        assert sum("kind to bob" in notice["text"] for notice in inbox.export(alice)) == 5
