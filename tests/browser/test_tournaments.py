"""A live tournament, and following, in real pages."""

import re

from playwright.sync_api import expect

from games.following import follows
from games.models import Match
from games.tournaments.models import Tournament
from tests.support.accessibility import assert_accessible
from tests.support.groups import children_of, group_of
from tests.support.matches import fresh, play_opening
from tests.support.people import make_user
from tests.support.screens import assert_fits
from tests.support.tournaments import opened, points, running

MATCH = re.compile(r"/matches/\d+/")


def enter(phone):
    phone.locator("#enter").tap()
    expect(phone.locator("#enter")).to_be_hidden()
    phone.wait_for_selector("#live[data-state=open]", state="attached")


def resign(phone):
    phone.locator("#leaving summary").tap()
    phone.locator("#resign").dispatch_event("click")
    expect(phone.locator("#to-tournament")).to_be_visible()


def test_a_live_evening_from_the_form_to_the_podium(visit, alice, bob, carol):
    room = visit("/tournaments/new/", carol, viewport={"width": 1366, "height": 768})
    room.get_by_label("Name of the tournament").fill("Tuesday club")
    room.get_by_label("About how many players?").fill("2")
    room.get_by_label("How long do you have?").select_option("90")
    expect(room.locator("#advice")).to_contain_text("With 2 players")
    expect(room.locator("#id_clock")).to_have_value("15+20")
    room.locator("#format summary").click()
    room.get_by_label("Round robin").check()
    expect(room.get_by_label("Rounds")).to_be_hidden()
    assert_accessible(room)
    room.get_by_role("button", name="Create the tournament").dblclick()
    expect(room.get_by_alt_text("A QR code")).to_be_in_viewport(ratio=1)
    link = Tournament.objects.get().link

    phones = [visit(link, user, phone=True, locale=locale) for user, locale in ((alice, "en"), (bob, "fr"))]
    for phone in phones:
        enter(phone)
    expect(room.locator("#standings")).to_contain_text("bob")
    room.locator("#start").click()
    for phone in phones:
        phone.wait_for_url(MATCH)
    expect(room.locator("#boards .mini-board")).to_be_visible()

    resign(phones[1])
    expect(room.locator(".podium")).to_contain_text("alice")
    assert_accessible(room)
    expect(phones[1].locator("#to-tournament")).to_be_visible()
    phones[1].evaluate("scrollTo(0, 0)")
    assert_fits(phones[1])
    phones[0].locator("#to-tournament").tap()
    expect(phones[0].locator(".podium")).to_be_visible()
    assert_accessible(phones[0])


def test_three_rounds_with_a_late_player_an_absent_one_and_an_early_finish(visit, alice, bob, carol, dave):
    absent, late = make_user("absent"), make_user("late")
    cup = opened(make_user("olga"), [absent], clock="5+10", goal=1, rounds=4, at_word=True)
    room = visit(cup.link, cup.organiser, viewport={"width": 1366, "height": 768})
    phones = {user: visit(cup.link, user, phone=True) for user in (alice, bob, carol, dave)}
    for phone in phones.values():
        enter(phone)
    expect(room.locator("#missing")).to_have_text(re.compile(r": absent$"))
    room.locator("#start").dblclick()

    def go_to_tables(number):
        expect(room.locator("#status")).to_contain_text(f"Round {number} of 4")
        for match in running(cup):
            for user in match.people:
                phones[user].wait_for_url(f"**{match.get_absolute_url()}")
        return running(cup)

    for number in 1, 2:
        matches = go_to_tables(number)
        if number == 1:
            phones[late] = visit(cup.link, late, phone=True, locale="fr")
            enter(phones[late])
            expect(phones[late].locator("main")).to_contain_text("à partir de la ronde 2")
        for match in matches:
            resign(phones[play_opening(match).people[1]])
        room.locator("#next-round").click()

    match, _other = go_to_tables(3)
    for user in match.people:
        phones[user].locator(".player").first.tap(position={"x": 3, "y": 3})
        expect(phones[match.people[0]].locator(f".player:has-text('{user}')")).not_to_contain_text(
            "Not here yet"
        )
    play_opening(fresh(match))
    room.locator("#pause").click()
    expect(phones[match.people[0]].locator("#match")).to_contain_text("This match is paused.")
    room.locator("#finishing summary").click()
    assert_accessible(room)
    room.locator("#finish").click()
    expect(phones[match.people[0]].locator("#match")).to_contain_text("the position decided the result")
    expect(room.locator(".podium")).to_be_visible()
    assert (points(cup)["absent"], cup.matches.filter(seats__user=late).exists()) == (0, True)
    phones[late].goto(room.url)
    phones[late].locator("#to-crosstable").tap()
    expect(phones[late].locator("#crosstable")).to_contain_text("Ronde 3")
    assert_accessible(phones[late])


def test_a_club_night_on_one_phone(visit, alice):
    phone = visit("/tournaments/new/", alice, phone=True, locale="fr")
    phone.locator("#id_name").fill("Soirée du club")
    for box in "#id_real_boards", "#id_private":
        phone.locator(box).check()
    phone.get_by_role("button", name="Créer").tap()
    phone.locator("#players").tap()
    phone.locator("#id_names").fill("Anne\nBoris\nChloé\nDavid\nÉmile")
    assert_accessible(phone)
    phone.locator("#add").tap()
    phone.locator("#start").tap()
    phone.locator("#winner-1-0").tap()
    phone.locator("#result-2").tap()
    for seat in 0, 1:
        phone.locator(f"label:has([name=place{seat}][value='1'])").tap()
    assert_accessible(phone)
    phone.locator("#save").tap()
    phone.locator("#next-round").tap()
    expect(phone.locator("#round-title")).to_have_text("Ronde 2")
    assert_accessible(phone)
    assert sum(points(Tournament.objects.get()).values()) == 4


def test_one_tap_takes_a_class_to_its_tables(visit, alice):
    group = group_of(alice)
    tablets = [
        visit(group.get_absolute_url(), child, phone=True) for child in children_of(group, "Léa", "Tom")
    ]
    for tablet in tablets:
        tablet.wait_for_selector("#live[data-state=open]", state="attached")
    teacher = visit(group.get_absolute_url(), alice, phone=True, locale="fr")
    assert_accessible(teacher)
    teacher.locator("#now-otrixx").tap()
    for tablet in tablets:
        tablet.wait_for_url(MATCH)


def test_a_name_completes_and_someone_online_is_challenged_in_one_tap(visit, alice, bob):
    visit("/", bob).wait_for_selector("#live[data-state=open]", state="attached")
    page = visit("/following/", alice, phone=True)
    page.get_by_label("A player’s name").press_sequentially("bo")
    expect(page.locator("#names option")).to_have_attribute("value", "bob")
    page.get_by_label("A player’s name").fill("bob")
    page.get_by_role("button", name="Follow").tap()
    expect(page.locator(".list")).to_contain_text("Online")
    assert_accessible(page)
    page.get_by_role("button", name="DiTiC").tap()
    page.wait_for_url(MATCH)
    assert (Match.objects.get().clock, follows.is_following(alice, bob)) == ("5+10", True)
