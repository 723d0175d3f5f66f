from playwright.sync_api import expect

from accounts.models import User
from tests.support.accessibility import assert_accessible
from tests.support.matches import play_opening, start_match
from tests.support.people import make_user
from tests.support.results import result


def test_finding_a_player_while_your_own_row_stays_in_view(visit, alice):
    others = User.objects.bulk_create(User(username=f"player{number:02}") for number in range(26))
    for other in others:
        result(other, alice)
    page = visit("/leaderboard/otrixx/?page=1", others[-1], phone=True)
    expect(page.locator("tr.you th")).to_be_in_viewport()
    expect(page.locator("tr.you")).to_contain_text("player25")

    page.get_by_role("searchbox").fill("ALI")
    page.keyboard.press("Enter")
    expect(page.locator("tbody tr")).to_have_count(1)
    page.get_by_role("link", name="alice").click()
    expect(page.get_by_role("img", name="after 26 rated matches")).to_be_visible()
    page.get_by_role("button", name="Block").click()
    expect(page.get_by_role("button", name="Unblock")).to_be_visible()


def test_the_ladders_pages_are_accessible_and_fit_a_phone(visit, alice, bob):
    wide = make_user("W" * 20)
    for _ in range(10):
        result(wide, alice)
    result(alice, bob, wide, private=True)
    page = visit("/ratings/", alice, phone=True)
    for path in ("/ratings/", "/leaderboard/", f"/players/{wide.username}/"):
        page.goto(path)
        assert_accessible(page, also_dark=True)


def test_the_stakes_give_way_to_the_change_when_the_opponent_resigns(visit, alice, bob):
    url = play_opening(start_match("otrixx", [alice, bob])).get_absolute_url()
    page, opponent = visit(url, alice), visit(url, bob)
    expect(page.locator(".stakes")).to_contain_text("+20")
    token = opponent.locator("#leave [name=csrfmiddlewaretoken]").input_value()
    assert opponent.request.post(f"{url}leave/", form={"wish": "resign", "csrfmiddlewaretoken": token}).ok
    expect(page.locator("#match")).to_contain_text("1520")
    expect(page.locator(".stakes")).to_be_hidden()
