import re

from playwright.sync_api import expect

from games.models import Match
from games.reviews.models import Review
from tests.support.accessibility import assert_accessible
from tests.support.boards import click_action, match_at
from tests.support.people import PASSWORD

YOUR_TURN = "#match[data-choices]"
NICED = 120_000
"""Milliseconds. The computer's processes give way to every other test."""


def test_from_a_visitors_one_click_to_the_review_of_their_match(visit, computer):
    page = visit("/", phone=True, reduced_motion="reduce")
    page.set_viewport_size({"width": 360, "height": 640})
    page.get_by_role("button", name="Play Otrixx").click()
    expect(page.locator(".players")).to_contain_text("Computer (level 1)")
    for _ in range(4):
        page.wait_for_selector(YOUR_TURN, state="attached", timeout=NICED)
        click_action(page, "otrixx", Match.objects.get().state.legal()[0])

    page.wait_for_selector(YOUR_TURN, state="attached", timeout=NICED)
    seq = Match.objects.get().seq
    page.get_by_role("button", name="Hint").click()
    expect(page.locator("#hint-text")).to_contain_text("Hint: ", timeout=NICED)
    expect(page.locator("#hint-text")).to_be_in_viewport(ratio=1)
    assert_accessible(page)
    page.keyboard.press("Enter")
    page.wait_for_selector(f"#match:not([data-seq='{seq}'])", state="attached")

    keep_it = page.get_by_role("link", name="Sign up to keep them")
    expect(keep_it).to_be_hidden()
    page.wait_for_selector(YOUR_TURN, state="attached", timeout=NICED)
    page.get_by_text("Resign or cancel").click()
    page.get_by_role("button", name="Resign").click()
    keep_it.click()
    page.get_by_label("Player name").fill("Zoé")
    for field in page.locator("[type=password]").all():
        field.fill(PASSWORD)
    page.locator("main").get_by_role("button", name="Sign up").click()
    expect(page.locator(".players")).to_contain_text("Zoé")

    page.get_by_role("button", name="Review with the computer").click()
    expect(page.locator(".legend li").first).to_have_text(re.compile(r"Zoé\s+0%"), timeout=NICED)

    page.locator(".chances a").first.click()
    expect(page.locator(".legend li").first).to_have_text(re.compile(r"Zoé\s+50%"))
    expect(page).to_have_url(re.compile(r"/review/\?at=0$"))


def test_the_computers_pages_are_accessible_and_fit_a_phone(visit, cast):
    page = visit("/computer/", phone=True)
    assert_accessible(page, also_dark=True)

    match = match_at("ditic-2p-six-1", cast)
    # Claimed for good, so that the server's worker leaves it alone.
    Review.objects.create(match=match, percent=40, claimed_until="9000-01-01T00:00Z")
    page.goto(f"/matches/{match.pk}/review/")
    expect(page.get_by_text("40% done")).to_be_visible()
    assert_accessible(page, also_dark=True)

    event = match.events.filter(chosen=True, text__startswith="step").first()
    mistake = {"position": event.position, "seat": event.actor, "played": "draw", "better": event.text}
    result = {
        "seats": match.colours,
        "chances": [[0.5, 0.5]] * (match.seq + 1),
        "mistakes": [mistake | {"cost": 0.2}],
        "luck": dict(zip(match.colours, (0.3, -0.3), strict=True)),
        "loss": dict.fromkeys(match.colours, 0.2),
        "complete": True,
        "grades": {},
        "blunders": [],
    }
    Review.objects.update(status="done", result=result)
    page.locator(".decisions a").click()
    expect(page.locator(".advice-card")).to_contain_text("20 points")
    expect(page.locator(".board .advice")).to_be_in_viewport()
    expect(page.locator(".advice-card dl")).to_be_in_viewport(ratio=1)
    assert_accessible(page, also_dark=True)
