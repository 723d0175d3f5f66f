from playwright.sync_api import expect

from games.models import Match
from tests.support.boards import click_action
from tests.support.people import PASSWORD

# On these seeds, with the words "first" and "second", both players help the first seat to a quick win.
SCRIPTS = {
    "otrixx": (
        355,
        "W place a1 WP;P move a1 b1;W place a1 WP;P place c1 WP;P place d1 PW;W place e1 WP;P place f1 WP;"
        "W place g1 WP;P move g1 h1;W flip d1;P place g1 WP;W place i1 WP",
        "Three tiles in a line.",
    ),
    "ditic": (
        82,
        "B lay 0,1 KBWR;R lay 1,0 WRBK;B lay -1,0 KRWB;R lay 0,-1 BWKR;B lay 0,2 RWBK;R lay 1,2 BRKW;"
        "B lay 2,0 RKBW;R lay 2,1 BWKR;B lay -1,-1 BKRW;R lay -1,2 KRWB;B lay 2,-1 BKWR;R lay 2,2 RWBK;"
        "R draw;R lay -1,1 KBRW;B lay 1,-1 KWRB;R draw;R lay 1,1 KWRB;R step 0,0 1,0;R step 0,2 1,2;"
        "B lay -2,-1 RKWB;R step 1,0 2,0;B lay -3,-1 RBKW;R step 1,2 2,2;B lay -4,-1 RBKW;R step 2,0 2,1;"
        "B lay -5,-1 RKBW;R step 2,1 2,2",
        "Two 5s merged into a 6.",
    ),
}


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
