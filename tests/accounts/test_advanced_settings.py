from bs4 import BeautifulSoup

ALERTS = "/settings/alerts/"


def webhooks_are_folded(response):
    fold = BeautifulSoup(response.text, "html.parser").find(id="webhooks").find_parent("details")
    return fold is not None and not fold.has_attr("open")


def test_the_menu_has_advanced_in_place_of_tokens(alice, client_for):
    page = client_for(alice).get("/settings/").text
    assert '<a href="/settings/tokens/">Advanced</a>' in page
    assert "API tokens" not in page


def test_webhooks_are_folded_away_only_on_https_until_they_are_wanted(alice, client_for):
    client = client_for(alice)
    assert webhooks_are_folded(client.get(ALERTS, secure=True))
    assert not webhooks_are_folded(client.get(ALERTS))
    assert not webhooks_are_folded(client.get(f"{ALERTS}?advanced", secure=True))
    assert not webhooks_are_folded(client.post(f"{ALERTS}webhooks/", {"url": "nonsense"}, secure=True))
    alice.receivers.create(format="json", url="https://hooks.invalid/")
    assert not webhooks_are_folded(client.get(ALERTS, secure=True))
