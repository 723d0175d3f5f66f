from playwright.sync_api import expect

from games.models import Match
from tests.support.boards import click_action
from tests.support.people import PASSWORD
from tests.support.scripts import SCRIPTS


def sign_up(visit, name):
    page = visit("/accounts/signup/", reduced_motion="reduce")
    page.get_by_label("Player name").fill(name)
    for field in page.locator("[type=password]").all():
        field.fill(PASSWORD)
    page.locator("main").get_by_role("button", name="Sign up").click()
    expect(page.locator(".site-account")).to_contain_text(name)
    return page


def sit_down(host, guest, game, seed):
    host.goto(f"/tables/new/?game={game}")
    host.locator("#more-options summary").click()
    host.locator(f"[data-game={game}] [name=colour]").first.check()
    host.get_by_role("button", name="Open the table").click()
    expect(host.locator("#invite-link")).to_be_visible()
    match = Match.objects.get(game=game)
    Match.objects.filter(pk=match.pk).update(seed=f"{seed:064x}")
    match.seats.update(word="first")
    guest.goto("/lobby/")
    guest.locator(".table-row [name=word]").evaluate("(field) => (field.value = 'second')")
    guest.get_by_role("button", name="Join").click()
    return dict(zip(match.colours, (host, guest), strict=True))


def test_two_people_sign_up_and_play_a_whole_match_of_each_game_by_clicking(visit):
    alice, bob = sign_up(visit, "alice"), sign_up(visit, "bob")
    for game, (seed, script, ending) in SCRIPTS.items():
        pages = sit_down(alice, bob, game, seed)
        for page in pages.values():
            page.wait_for_selector("#match")
            page.evaluate("window.neverReloaded = true")
        for move in script.split(";"):
            page = pages[move[0]]
            page.wait_for_selector("#match[data-choices]", state="attached")
            click_action(page, game, move[2:])

        expect(alice.locator(".headline")).to_have_text(f"You win! {ending}")
        expect(bob.locator(".headline")).to_have_text(f"alice wins! {ending}")
        expect(bob.locator(".rating")).to_have_text(["1520 +20", "1480 −20"])
        expect(bob.get_by_role("button", name="Rematch")).to_be_visible()
        expect(bob.get_by_role("link", name="Download the record")).to_be_visible()
        told = Match.objects.get(game=game).events.values_list("facts", flat=True)
        for page in pages.values():
            expect(page.locator("#log li")).to_have_count(sum(map(len, told)))
            assert page.evaluate("window.neverReloaded")

        bob.goto(f"/leaderboard/{game}/")
        expect(bob.get_by_role("row").filter(has_text="alice")).to_contain_text("1520")
