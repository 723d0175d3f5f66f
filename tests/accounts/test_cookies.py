import copy

from django.test import Client


def test_a_request_overtaken_by_a_log_in_does_not_log_out(alice, client, log_in):
    client.post("/computer/", {"game": "otrixx", "level": "1"})
    late = Client()
    late.cookies = copy.deepcopy(client.cookies)

    log_in("alice")
    client.cookies.update(late.get("/terms/").cookies)

    assert client.get("/settings/").status_code == 200


def test_a_known_csrf_secret_is_of_no_use_to_another_site(alice):
    client = Client(enforce_csrf_checks=True)
    client.force_login(alice)
    token = {"csrfmiddlewaretoken": client.get("/settings/").cookies["csrftoken"].value}

    for origin, status in ("http://elsewhere.example", 403), ("http://testserver", 302):
        assert client.post("/accounts/logout/", token, headers={"Origin": origin}).status_code == status
