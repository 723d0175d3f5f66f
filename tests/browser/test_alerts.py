"""Push from the offer to the click, and the installed app.

No browser's push service is in reach. So `subscribe` is replaced by one that names our own service, and
what that service decrypts is handed to the real service worker through the DevTools protocol.
"""

import json

import pytest
from playwright.sync_api import expect

from games.notifications.alerts import web_push
from games.notifications.models import OutboxItem, Receiver
from tests.support.accessibility import assert_accessible
from tests.support.boards import click_action, finish_turn, match_after, move_by_post, open_match
from tests.support.mail import end_turn, turn_of
from tests.support.matches import fresh, play_until, to_act
from tests.support.people import PASSWORD
from tests.support.receivers import Device, ReceiverServer
from tests.support.server import wait_for

SETTINGS = "/settings/alerts/"
IPHONE = "Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X) Version/18.0 Safari/604.1"
SUBSCRIBE = """(({ endpoint, ...keys }) => {
  const subscription = { endpoint, toJSON: () => ({ endpoint, keys }), unsubscribe: async () => true };
  PushManager.prototype.getSubscription = async () => (localStorage.key_used ? subscription : null);
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    localStorage.key_used = applicationServerKey;
    return subscription;
  };
})(%s)"""
LOCK_THE_SCREEN = """() => {
  Object.defineProperty(document, "hidden", { value: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""
CHANGE_SUBSCRIPTION = """async ({ endpoint, ...keys }) => {
  PushManager.prototype.getSubscription = async () => ({ toJSON: () => ({ endpoint, keys }) });
  const event = new ExtendableEvent("pushsubscriptionchange");
  let work;
  event.waitUntil = (promise) => (work = promise);
  dispatchEvent(event);
  await work;
}"""
SHOWN = "async () => (await registration.getNotifications()).map(({ title, body }) => [title, body])"
WATCH_SHOWING = """() => {
  self.hasShown = false;
  registration.showNotification = async (...values) => {
    await ServiceWorkerRegistration.prototype.showNotification.apply(registration, values);
    self.hasShown = true;
  };
}"""
# Only a person's own click lets a worker open a window, so the calls are recorded instead.
CLICK = """async () => {
  const [notification] = await registration.getNotifications();
  const event = new NotificationEvent("notificationclick", { notification });
  let work, done;
  event.waitUntil = (promise) => (work = promise);
  clients.openWindow = async (path) => (done = ["open", path]);
  WindowClient.prototype.focus = async function () { done = ["focus", new URL(this.url).pathname]; };
  dispatchEvent(event);
  await work;
  return done;
}"""


@pytest.fixture
def service_workers():
    return "allow"


@pytest.fixture
def outside():
    with ReceiverServer() as server:
        yield server


def worker_of(page):
    page.wait_for_function("() => navigator.serviceWorker.controller")
    return page.context.service_workers[-1]


def push_to(page, origin, data):
    """Returns once the worker has shown it. Listing notifications any earlier would race with that."""
    worker = worker_of(page)
    worker.evaluate(WATCH_SHOWING)
    devtools, found = page.context.new_cdp_session(page), []
    devtools.on("ServiceWorker.workerRegistrationUpdated", lambda news: found.extend(news["registrations"]))
    devtools.send("ServiceWorker.enable")
    wait_for(lambda: page.evaluate("1") and found)
    message = {"origin": origin, "registrationId": found[-1]["registrationId"], "data": data}
    devtools.send("ServiceWorker.deliverPushMessage", message)
    wait_for(lambda: worker.evaluate("self.hasShown"), what="the push to be shown")


def test_from_the_offer_to_the_click(visit, server, alice, bob, outside):
    match, device = turn_of(alice, bob), Device()
    path = match.get_absolute_url()
    page = visit("/terms/", alice, permissions=["notifications"], viewport={"width": 360, "height": 740})
    page.add_init_script(SUBSCRIBE % json.dumps(device.subscription(f"{outside.url}/push")))
    page.add_init_script("navigator.setAppBadge = async (count) => (window.badge = count)")
    page.goto(path)
    page.wait_for_function("() => window.badge === 1")
    expect(page.locator("#push-offer")).to_be_hidden()

    finish_turn(page, match)
    expect(page.locator("#push-offer")).to_be_in_viewport(ratio=1)
    page.wait_for_function("() => window.badge === 0")
    assert_accessible(page)
    page.get_by_role("button", name="Turn on alerts").dblclick()
    expect(page.get_by_text("Alerts are on for this device.")).to_be_visible()
    assert (page.evaluate("localStorage.key_used"), Receiver.objects.count()) == (web_push.public_key(), 1)

    page.goto(SETTINGS)
    expect(page.get_by_text("This device", exact=True)).to_be_visible()
    expect(page.get_by_role("button", name="Turn on alerts")).to_be_hidden()
    play_until(fresh(match), lambda match: to_act(match) == alice)
    [alert] = [device.read(request, web_push.public_key()) for request in outside.wait_for()]

    worker = worker_of(page)
    for text in "An older alert", alert["text"]:
        push_to(page, server.url, json.dumps(alert | {"text": text}))
        wait_for(lambda text=text: worker.evaluate(SHOWN) == [["Your turn", text]], what=text)
    assert "Otrixx against bob" in alert["text"]
    assert worker.evaluate(CLICK) == ["open", path]

    # A push that is late or unreadable still shows something.
    end_turn(fresh(match))
    page.goto(path)
    expect(page.locator("#push-offer")).to_have_count(0)
    push_to(page, server.url, json.dumps(alert))
    wait_for(lambda: worker.evaluate(SHOWN))
    assert worker.evaluate(CLICK) == ["focus", path]
    push_to(page, server.url, "not JSON")
    wait_for(lambda: worker.evaluate(SHOWN) == [["News from Tessera", ""]])


def test_alerts_go_on_after_a_new_password_and_a_new_subscription(visit, alice, outside):
    device = Device()
    page = visit("/terms/", alice, permissions=["notifications"])
    page.add_init_script(SUBSCRIBE % json.dumps(device.subscription(f"{outside.url}/push")))
    page.goto(SETTINGS)
    page.get_by_role("button", name="Turn on alerts").click()
    expect(page.get_by_text("This device", exact=True)).to_be_visible()
    first = Receiver.objects.get()

    page.goto("/accounts/password/change/")
    page.get_by_label("Current password").fill(PASSWORD)
    for name in "password1", "password2":
        page.fill(f"[name={name}]", "a purple token on e5")
    page.get_by_role("button", name="Change my password").click()
    wait_for(lambda: Receiver.objects.get().session_id not in (None, first.session_id))
    assert not Receiver.objects.get().is_logged_out

    worker_of(page).evaluate(CHANGE_SUBSCRIPTION, device.subscription(f"{outside.url}/new"))
    assert list(Receiver.objects.values_list("pk", "url")) == [(first.pk, f"{outside.url}/new")]


def test_the_offer_is_made_once_and_an_iphone_is_told_to_install(visit, alice, bob):
    first, second = turn_of(alice, bob), turn_of(alice, bob)
    page = visit("/terms/", alice, user_agent=IPHONE)
    page.add_init_script("delete window.PushManager")
    page.goto(first.get_absolute_url())
    finish_turn(page, first)
    expect(page.get_by_text("Add to Home Screen")).to_be_visible()
    page.get_by_role("button", name="Close").click()
    expect(page.locator("#push-offer")).to_be_hidden()

    page.goto(second.get_absolute_url())
    finish_turn(page, second)
    expect(page.locator("#push-offer")).to_be_hidden()
    page.goto(SETTINGS)
    expect(page.get_by_text("Add to Home Screen")).to_be_visible()


def test_over_plain_http_a_webhook_is_offered_and_only_a_touch_spares(visit, server, alice, bob, outside):
    page = visit("/terms/", alice, phone=True)
    page.add_init_script("Object.defineProperty(window, 'isSecureContext', { value: false })")
    page.goto(SETTINGS)
    expect(page.get_by_text("only on sites whose address begins with https")).to_be_visible()
    page.get_by_text("Add a webhook").tap()
    page.get_by_label("Web address").fill(f"{outside.url}/turns")
    page.get_by_role("button", name="Add the webhook").tap()
    page.get_by_role("button", name="Send a test").tap()
    expect(page.get_by_text("Last alert sent on")).to_be_in_viewport()
    assert len(outside.take()) == 1
    assert_accessible(page)

    untouched, touched = turn_of(bob, alice), turn_of(bob, alice)
    for match in touched, untouched:
        page.goto(match.get_absolute_url())
        page.wait_for_selector("#live[data-state=open]", state="attached")
        match = end_turn(match)
        expect(page.locator("#match")).to_have_attribute("data-revision", str(match.revision))
        if match == touched:
            page.keyboard.press("Shift")
            wait_for(lambda: not OutboxItem.objects.filter(seen=False).exists())
    page.evaluate(LOCK_THE_SCREEN)
    assert [request.headers["Click"] for request in outside.wait_for()] == [
        server.url + match.get_absolute_url()
    ]


def test_an_answer_that_comes_before_the_reply_to_a_move_is_not_touched(visit, alice, bob):
    match = match_after("otrixx", [alice, bob], ["first W", "place e5 WP", "roll W"])
    page, held = open_match(visit, match, bob), []
    page.wait_for_selector("#live[data-state=open]", state="attached")
    move_by_post(page)
    page.route("**/act/", lambda route: held.append((route, route.fetch())))
    click_action(page, "otrixx", "place a1 WP")
    wait_for(lambda: page.evaluate("true") and held)  # Playwright runs routes only during its own calls.
    played = fresh(match).revision
    match = play_until(fresh(match), lambda match: to_act(match) == bob)
    expect(page.locator("#match")).to_have_attribute("data-revision", str(match.revision))
    page.evaluate("document.addEventListener('board:played', () => (window.replied = true))")
    [(route, reply)] = held
    route.fulfill(response=reply)
    wait_for(lambda: page.evaluate("window.replied"))

    with page.expect_request("**/notices/count/") as report:
        page.evaluate("htmx.trigger(document.body, 'tessera:notices')")
    assert report.value.post_data_json["touched"] == str(played) != str(match.revision)


def test_the_app_can_be_installed_and_has_a_page_for_no_connection(visit, alice, bob):
    match = turn_of(alice, bob)
    page = open_match(visit, match, alice, locale="fr")
    worker = worker_of(page)
    devtools = page.context.new_cdp_session(page)
    manifest = devtools.send("Page.getAppManifest")
    errors = devtools.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert (manifest["errors"], json.loads(manifest["data"])["lang"]) == ([], "fr")
    assert {error["errorId"] for error in errors} <= {"in-incognito"}

    page.context.set_offline(True)
    page.reload()
    expect(page.get_by_role("heading")).to_have_text("Pas de connexion")
    assert_accessible(page)
    match = end_turn(match)
    page.context.set_offline(False)
    expect(page.locator("#match")).to_have_attribute("data-seq", str(match.seq))
    assert worker.evaluate("caches.keys()") == []
