import pytest

from games.notifications import deadlines, delivery, pending
from games.notifications.alerts import receivers
from games.services import clocks
from tests.support.receivers import Device, ReceiverServer


@pytest.fixture
def outside(settings):
    """The one server that these tests send to."""
    settings.ALLOW_PRIVATE_HOOKS, settings.BASE_URL = True, "https://games.example.org"
    with ReceiverServer() as server:
        yield server


@pytest.fixture
def hook(outside):
    def add(user, format="ntfy", path="/hook"):
        receiver = receivers.add_webhook(user, outside.url + path, format)
        user.refresh_from_db()
        return receiver

    return add


@pytest.fixture
def deliver(clock, outside, monkeypatch):
    """Lets time pass, runs the worker's jobs, and returns what arrived."""
    # A turn is known by the time at which it began, so the stopped clock must move a little for each.
    restart = clocks.restart_turn
    monkeypatch.setattr(clocks, "restart_turn", lambda m: (clock.advance(microseconds=10), restart(m)))

    def run(**span):
        clock.advance(**span or {"seconds": 4})
        deadlines.queue_warnings()
        pending.follow_changed_settings()
        delivery.send_due()
        return outside.take()

    return run


@pytest.fixture
def phone(outside, client_for):
    """Subscribes a device as push.js does. It has its session's `client`, and can `open` what it is sent."""

    def subscribe(user, path="/push", client=None):
        device = Device()
        device.client = client or client_for(user)
        key = device.client.get("/settings/alerts/device/").json()["key"]
        agent = {"User-Agent": "Mozilla/5.0 (Linux; Android 10; K) Chrome/140.0 Mobile Safari/537.36"}
        subscription = device.subscription(outside.url + path)
        assert device.client.post("/settings/alerts/device/", subscription, headers=agent).status_code == 204
        device.open = lambda requests: [device.read(request, key) for request in requests]
        user.refresh_from_db()
        return device

    return subscribe
