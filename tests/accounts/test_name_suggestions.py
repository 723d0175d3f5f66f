import pytest

from accounts import names
from accounts.models import User
from tests.support.people import PASSWORD, make_user

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    ("typed", "suggested"),
    [
        ("Marie Claire", "Marie-Claire"),
        ("  Jeanne  d’Arc ! ", "Jeanne-d-Arc"),
        ("Papa & moi 🎲", "Papa-moi"),
        ("_Léo", "Léo"),
        ("Z", "Z2"),
        ("alice", "alice3"),
        ("A1ice", "A1ice3"),
        ("Alice2", "Alice2-2"),
        ("Zoé Ж", "Zoé"),
        ("x" * 40, "x" * 29 + "2"),
        ("admin", ""),
        ("Guest !", ""),
        ("🎲", ""),
        ("\0", ""),
    ],
)
def test_suggestions(typed, suggested):
    for name in "Alice", "Alice2", "x" * 30:
        make_user(name)
    assert names.suggest(typed) == suggested


def test_a_very_common_name_costs_few_queries(django_assert_max_num_queries):
    User.objects.bulk_create(User(username=f"Zoé{ending}") for ending in ["", *range(2, 100)])
    with django_assert_max_num_queries(20):
        suggestion = names.suggest("Zoé")
    assert names.clean(suggestion).startswith("Zoé")


def test_the_page_asks_about_a_name(client):
    refusal = client.post("/accounts/signup/prepare/", {"username": "Marie Claire"}).json()
    assert "no spaces" in refusal["message"]
    assert refusal["params"] == {"suggestion": "Marie-Claire"}
    assert client.post("/accounts/signup/prepare/", {"username": "Marie-Claire"}).json() == {}


def test_without_javascript_the_suggestion_is_put_in_the_field(sign_up):
    page = sign_up("Marie Claire", "marie@example.org").text
    assert 'value="Marie-Claire"' in page
    assert 'value="marie@example.org"' in page
    assert PASSWORD not in page
    assert not User.objects.exists()


def test_a_guests_name_starts_the_field_and_is_cleared(client_for, sign_up):
    guest = make_user("guest:1", kind=User.Kind.GUEST, first_name="Mamie Jo")
    client = client_for(guest)
    assert 'value="Mamie-Jo"' in client.get("/accounts/signup/").text
    sign_up("Mamie-Jo", through=client)
    guest.refresh_from_db()
    assert (guest.username, guest.first_name) == ("Mamie-Jo", "")
