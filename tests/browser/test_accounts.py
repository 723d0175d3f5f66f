from playwright.sync_api import expect

from accounts import blocks, tokens
from tests.support.accessibility import assert_accessible
from tests.support.people import PASSWORD

FOR_VISITORS = [
    "/accounts/signup/",
    "/accounts/login/",
    "/accounts/password/reset/",
    "/privacy/",
    "/nowhere/",
]
FOR_PLAYERS = [
    "/settings/",
    "/settings/blocked/",
    "/settings/tokens/",
    "/settings/data/delete/",
    "/accounts/email/",
    "/accounts/2fa/",
]


def test_signing_up_on_a_phone_then_changing_theme_and_logging_out(visit, django_user_model):
    page = visit("/terms/", phone=True, timezone_id="Europe/Paris")
    page.get_by_role("link", name="Sign up").click()
    page.get_by_label("Player name").fill("Zoé")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_label("Password again").fill(PASSWORD)
    page.get_by_role("button", name="Sign up").click()
    expect(page.get_by_role("heading", name="Terms")).to_be_visible()
    assert django_user_model.objects.get().mail_time_zone == "Europe/Paris"

    page.get_by_role("button", name="Dark").click()
    expect(page.locator("html")).to_have_css("color-scheme", "dark")

    page.locator(".site-account summary").click()
    page.get_by_role("button", name="Log out").click()
    expect(page.get_by_text("You have logged out.")).to_be_visible()


def test_account_pages_fit_a_phone_and_pass_axe(visit, alice, bob):
    blocks.block(alice, bob)
    tokens.create(alice, "My bot")
    for user, paths in (None, FOR_VISITORS), (alice, FOR_PLAYERS):
        page = visit(paths[0], user, phone=True)
        for path in paths:
            page.goto(path)
            assert_accessible(page, also_dark=True)


def test_a_fragment_asked_for_after_the_session_ended_leads_to_the_log_in_page(visit, alice):
    page = visit("/terms/", alice)
    page.wait_for_selector("#live[data-state=open]", state="attached")  # Or the socket would reload it first.
    alice.end_sessions()
    page.evaluate("void htmx.ajax('GET', '/settings/', 'main')")
    page.wait_for_url("**/accounts/login/?next=%2Fterms%2F")
    expect(page.locator(".site-header")).to_have_count(1)
