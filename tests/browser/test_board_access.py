import pytest
from playwright.sync_api import expect

from games.services.locking import locked, publish
from tests.support.accessibility import assert_accessible
from tests.support.boards import holding_a_drawn_tile, match_after, match_at, open_match, spot
from tests.support.matches import fresh, play_one, to_act


def press(page, keys):
    for key in keys.split():
        page.keyboard.press(key)


def tab_to(page, selector):
    for _ in range(30):
        page.keyboard.press("Tab")
        if page.locator(f"{selector}:focus").count():
            return
    pytest.fail(f"Tab never reached {selector}")


def test_by_keyboard_focus_survives_each_board_and_one_region_announces_each_move(visit, alice, bob):
    match = match_after("otrixx", [alice, bob], ["first W", "place e5 WP", "roll move"])
    page = open_match(visit, match, bob)
    announcer = page.query_selector("#announcer")
    tab_to(page, ".spot")
    expect(spot(page, "e5")).to_be_focused()
    press(page, "Enter ArrowRight ArrowDown Enter")
    expect(page.locator("#announcer")).to_contain_text("bob moved a white token. e5 → f6")
    expect(spot(page, "f6")).to_be_focused()
    expect(spot(page, "f6")).to_have_accessible_name("f6: A white token, purple beneath")

    with locked(match.pk) as unchanged:
        publish(unchanged)
    expect(page.locator("#match")).to_have_attribute("data-revision", str(fresh(match).revision))
    expect(page.locator("#announcer")).to_contain_text("bob moved a white token.")

    match = play_one(fresh(match))
    expect(page.locator("#match")).to_have_attribute("data-seq", str(match.seq))
    expect(page.locator("#announcer")).to_contain_text("Your turn")
    expect(page.locator(".spot:focus")).to_have_count(1)
    assert announcer.evaluate("(region) => region.isConnected && region.role === 'status'")


def test_a_tile_is_rotated_and_laid_by_keyboard(visit, alice, bob):
    match = match_after("ditic", [alice, bob], ["first R", "draw", "drawn RBKW/RKBW"])
    page = open_match(visit, match, alice)
    tab_to(page, ".spot")
    press(page, "n n Enter Escape")
    expect(page.locator("#play-lay")).to_have_count(0)
    place = page.locator(".spot:focus").get_attribute("id").removeprefix("at-t:")
    press(page, "Enter")
    face = page.locator(".option[aria-pressed=true]").get_attribute("id").removeprefix("option-t-")
    press(page, "r Tab")
    expect(page.locator("#play-lay")).to_be_focused()
    press(page, "Shift+Tab")
    expect(page.locator(".option").last).to_be_focused()
    press(page, "Tab Enter")
    expect(page.locator(".headline")).to_have_text("Waiting for bob to play.")
    assert match.events.get(position=3).text == f"lay {place} {face[-1]}{face[:-1]}"
    expect(spot(page, f"t:{place}")).to_be_focused()


def test_the_arrow_keys_reach_every_spot_of_a_track(visit, cast):
    match = match_at(
        "ditic-4p-six-1", cast, lambda state: len(state.track) > 25 and holding_a_drawn_tile(state)
    )
    page = open_match(visit, match, to_act(match))
    reached = page.evaluate("""() => {
      const found = new Set([document.querySelector(".spot[tabindex='0']")]);
      for (const spot of found) for (const key of ["ArrowUp", "ArrowDown", "ArrowLeft", "ArrowRight"]) {
        spot.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
        found.add(document.activeElement);
      }
      return found.size;
    }""")
    assert reached == page.locator(".spot").count()


def test_without_javascript_a_plain_form_plays_and_resigns(visit, alice, bob):
    match = match_after("otrixx", [alice, bob], ["first W", "place e5 WP", "roll W"])
    page = visit(match.get_absolute_url(), bob, java_script_enabled=False)
    page.locator("select#action").select_option(label="Place a white token on b2, purple beneath")
    page.locator(".plain-form button").click()
    expect(page.locator("#log")).to_contain_text("bob placed a white token, purple beneath. b2")
    page.get_by_text("Resign or cancel").click()
    page.get_by_role("button", name="Resign").click()
    expect(page.locator(".headline")).to_contain_text("alice wins!")


def test_without_javascript_the_form_names_ditics_places_by_letters_on_the_board(visit, alice, bob):
    match = match_after("ditic", [alice, bob], ["first R", "draw", "drawn RBKW/RKBW"])
    page = visit(match.get_absolute_url(), alice, java_script_enabled=False)
    assert page.locator(".board .labels").bounding_box()["width"] > 100
    expect(page.locator('#spot-labels [x="150"][y="50"]')).to_have_text("C")
    page.locator("select#action").select_option(
        label="Lay the tile at C, clockwise from top left: red, blue, black, white"
    )
    page.locator(".plain-form button").click()
    expect(page.locator(".plain-form a")).to_have_text("Reload it to see new moves")
    assert match.events.get(position=3).text == "lay 1,0 RBKW"


def test_board_pages_fit_a_phone_and_pass_axe_in_both_themes(visit, cast):
    joker = match_at("otrixx-4p-full-1", cast, lambda state: state.turns > 9 and "joker" in state.roll)
    laying = match_at("ditic-3p-six-1", cast, holding_a_drawn_tile, clock="5+10")
    ended = match_at("otrixx-2p-line-1", cast)
    pages = [(match.get_absolute_url(), to_act(match)) for match in (joker, laying)]
    pages += [(ended.get_absolute_url() + path, cast[0]) for path in ("", "replay/?at=9")]
    pages += [(f"/rules/{path}", None) for path in ("", "otrixx/", "ditic/")]
    for path, user in pages:
        page = visit(path, user, phone=True, reduced_motion="reduce")
        assert_accessible(page)
        # A wide window also shows the parts that a phone leaves out.
        page.emulate_media(color_scheme="dark")
        page.set_viewport_size({"width": 1280, "height": 800})
        assert_accessible(page)
        page.close()
