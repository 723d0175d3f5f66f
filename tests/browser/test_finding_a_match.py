import re

from playwright.sync_api import expect

from accounts.models import User
from games.models import CasualReason, Match, Seat, Terms
from games.services import leaving, lobby
from tests.support.accessibility import assert_accessible
from tests.support.boards import click_action
from tests.support.matches import play_opening, play_until, start_match, to_act
from tests.support.people import PASSWORD
from tests.support.screens import assert_fits
from tests.support.server import wait_for

LIVE = "#live[data-state=open]"


def test_an_invite_link_takes_a_newcomer_through_sign_up_into_their_seat(visit, alice):
    host = visit("/tables/new/", alice)
    host.get_by_label("Private table").check()
    host.get_by_role("button", name="Open the table").click()
    link = host.locator("#invite-link").input_value()
    host.locator("summary", has_text="Fair dice").click()
    expect(host.get_by_text("It is the word that this browser sent.")).to_be_visible()

    friend = visit(link, phone=True)
    expect(friend.get_by_role("heading", level=1)).to_have_text("Play Otrixx with alice")
    word = friend.locator("#join [name=word]").input_value()
    friend.get_by_role("button", name="Sign up and take a seat").click()
    friend.locator("[name=username]").fill("Zoé")
    for field in friend.locator("[type=password]").all():
        field.fill(PASSWORD)
    friend.locator("main").get_by_role("button", name="Sign up").click()

    expect(friend.locator("#match")).to_be_visible()
    expect(host.locator("#match")).to_be_visible()
    seat = Match.objects.get().seat("P")
    assert (seat.name, seat.word, seat.word_by_server) == ("Zoé", word, False)


def test_a_relative_goes_from_a_link_to_a_first_move_with_one_field(visit, alice):
    host = visit("/lobby/", alice)
    host.add_init_script("navigator.share = async ({ url }) => (window.shared = url)")
    host.get_by_role("link", name="Invite a friend").click()
    host.get_by_role("button", name="Open the table").click()
    host.get_by_role("button", name="Share").click()

    guest = visit(host.evaluate("shared"), phone=True, viewport={"width": 360, "height": 640})
    picture = guest.request.get(guest.locator("[property='og:image']").get_attribute("content"))
    assert picture.headers["content-type"] == "image/jpeg"
    expect(guest.locator("#sit")).to_be_in_viewport(ratio=1)
    assert_accessible(guest)
    expect(guest.get_by_label("What should we call you?")).to_be_focused()
    guest.keyboard.type("Mamie Jo")
    guest.locator("#sit").dblclick()

    expect(host.locator("#match")).to_contain_text("Mamie Jo (guest)")
    match = play_until(Match.objects.get(), lambda match: to_act(match) != alice)
    guest.wait_for_selector(f"#match[data-seq='{match.seq}']")
    assert_fits(guest)
    click_action(guest, "otrixx", min(match.state.legal()))
    assert Seat.objects.get(user__first_name="Mamie Jo").has_acted and User.objects.count() == 2


def test_someone_who_waits_for_a_live_match_is_called_from_a_puzzle(visit, alice, bob):
    page = visit("/lobby/", alice, phone=True)
    page.get_by_role("region", name="Otrixx").get_by_role("button", name="Play live").click()
    with page.expect_response("**/stay/"):
        page.get_by_role("link", name="Solve a puzzle").click()
    page.wait_for_selector(LIVE, state="attached")

    lobby.challenge(bob, Terms("ditic", clock="5+10"), ["alice"])
    expect(page.locator("#to-live-challenge")).to_be_in_viewport(ratio=1)
    assert_fits(page)
    match = lobby.quick_play(bob, Terms("otrixx", clock="5+10"))
    page.get_by_role("link", name="Go to your live match").click()
    expect(page).to_have_url(re.compile(match.get_absolute_url()))
    wait_for(lambda: not match.seats.get(user=alice).is_awaited)


def test_a_host_who_has_walked_away_is_not_at_the_match_that_opens_by_itself(visit, alice, bob):
    table = lobby.open_table(alice, Terms("otrixx", clock="5+10"))
    page = visit("/healthz", alice)
    page.clock.install()
    page.goto(table.get_absolute_url())
    page.wait_for_selector(LIVE, state="attached")
    page.clock.fast_forward("05:00")
    lobby.join(table.pk, bob)
    page.wait_for_selector("#match", state="attached")
    page.wait_for_selector(LIVE, state="attached")
    assert not page.evaluate("Live.looking")
    page.keyboard.press("Shift")
    wait_for(lambda: not table.seats.get(user=alice).is_awaited)


def test_the_lobby_and_your_list_follow_what_others_do(visit, alice, bob):
    watcher = visit("/lobby/", bob)
    expect(watcher.locator("#filter-game")).to_be_hidden()
    watcher.goto("/lobby/?game=otrixx")
    watcher.locator("#filter-game").select_option("ditic")
    expect(watcher).to_have_url(re.compile("game=ditic"))
    watcher.wait_for_selector(LIVE, state="attached")

    host = visit("/lobby/", alice)
    for game in ("Otrixx", "DiTiC"):
        host.goto("/lobby/")
        host.get_by_role("region", name=game).get_by_role("button", name="Play over days").click()
        expect(host.locator("#invite-link")).to_be_visible()
    host.goto("/")
    host.wait_for_selector(LIVE, state="attached")

    expect(watcher.locator(".table-row .title")).to_have_text(["DiTiC for 2 players"])
    watcher.get_by_role("button", name="Join").click()
    expect(host.locator(".match-card")).to_contain_text("bob")
    expect(host.locator(".table-row .title")).to_have_text(["Otrixx for 2 players"])


def test_the_table_form_offers_only_what_applies(visit, alice):
    page = visit("/tables/new/", alice)
    expect(page.locator("[name=clock]:visible")).to_have_count(3)
    page.get_by_text("Computer players, colour and dice").click()
    colours = page.get_by_role("group", name="Your colour").locator("label:visible")
    expect(colours).to_have_text(["Any", "White", "Purple"])
    page.get_by_label("Purple").check()
    page.get_by_label("DiTiC").check()
    page.get_by_role("radio", name="3", exact=True).check()
    expect(colours).to_have_text(["Any", "Red", "Blue", "Black"])
    page.get_by_label("Opponent 2").select_option("2")
    expect(page.get_by_text(str(CasualReason.BOTS.label))).to_be_visible()
    page.get_by_role("button", name="Open the table").click()
    expect(page.locator(".places strong")).to_have_text(["alice", "Computer (level 2)", "Free seat"])


def test_a_rematch_is_offered_and_taken_without_reloading(visit, alice, bob):
    played = play_opening(start_match("otrixx", [alice, bob]))
    first, second = (visit(played.get_absolute_url(), user) for user in (alice, bob))
    expect(first.locator("#rematch-button")).to_have_count(0)
    leaving.resign(played.pk, bob)
    first.get_by_role("button", name="Rematch").click()
    second.get_by_role("button", name="Accept the rematch that alice offers").click()
    for page in (first, second):
        expect(page.locator("#match:not([data-over])")).to_be_visible()
        expect(page).to_have_url(re.compile(played.rematches.get().get_absolute_url()))
