"""Real prompts, answered by the virtual authenticator of Chromium's DevTools protocol."""

from playwright.sync_api import expect

from accounts.models import User
from tests.support.accessibility import assert_accessible
from tests.support.people import PASSWORD

PHONE_LOCK = {
    "protocol": "ctap2",
    "transport": "internal",
    "hasResidentKey": True,
    "hasUserVerification": True,
    "isUserVerified": True,
}


def open_with_screen_lock(page, server, path):
    """Gives a function that says whether the next prompts are passed."""
    devtools = page.context.new_cdp_session(page)
    devtools.send("WebAuthn.enable")
    device = devtools.send("WebAuthn.addVirtualAuthenticator", {"options": PHONE_LOCK})
    page.goto(f"http://localhost:{server.port}{path}")
    return lambda passed: devtools.send("WebAuthn.setUserVerified", device | {"isUserVerified": passed})


def test_a_life_without_a_password(visit, server):
    page = visit("/healthz", phone=True)
    pass_prompts = open_with_screen_lock(page, server, "/accounts/signup/?next=/terms/")
    expect(page.get_by_label("Password again")).to_be_hidden()
    page.get_by_label("Player name").fill("Marie Claire")
    page.get_by_role("button", name="Sign up with a passkey").tap()
    expect(page.get_by_text("with no spaces")).to_be_visible()
    assert_accessible(page)

    pass_prompts(False)
    page.get_by_role("button", name="Sign up as Marie-Claire").tap()
    expect(page.get_by_text("No passkey was made")).to_be_visible()
    assert not User.objects.exists()
    pass_prompts(True)
    page.get_by_role("button", name="Sign up with a passkey").evaluate("(b) => (b.click(), b.click())")
    expect(page.get_by_role("heading", name="Terms")).to_be_visible()

    page.context.clear_cookies()
    page.goto(f"http://localhost:{server.port}/accounts/login/?next=/settings/data/delete/")
    page.get_by_role("button", name="Log in with a passkey").tap()
    page.get_by_role("button", name="Use a passkey").tap()
    page.get_by_role("button", name="Delete my account for good").tap()
    expect(page.get_by_text("Your account is deleted")).to_be_visible()


def test_a_suggestion_keeps_the_password_and_an_ip_address_offers_no_passkey(visit, alice):
    page = visit("/accounts/signup/")
    page.get_by_label("Player name").fill("Alice")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password again").fill(PASSWORD)
    expect(page.get_by_role("button", name="passkey")).to_have_count(0)
    page.keyboard.press("Enter")
    expect(page.get_by_role("button", name="Sign up as Alice2")).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.get_by_text("Welcome, Alice2!")).to_be_visible()
    assert User.objects.get(username="Alice2").check_password(PASSWORD)
