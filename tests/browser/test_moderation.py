from django.urls import reverse
from playwright.sync_api import expect

from config.models import SiteSettings
from games.chat import writing
from games.moderation import matches, players, reports
from tests.support.accessibility import assert_accessible
from tests.support.matches import play_opening, start_match, won_match
from tests.support.moderation import REASON, make_moderator, make_superuser, page_of


def test_a_report_leads_to_a_corrected_leaderboard(visit, alice, bob, carol):
    cheated = won_match("otrixx", bob, alice)
    won_match("otrixx", alice, carol)
    player = visit(reverse("leaderboard", args=["otrixx"]), alice)
    expect(player.get_by_role("row").filter(has_text="bob")).to_contain_text("1520")
    expect(player.get_by_role("row").filter(has_text="alice")).to_contain_text("1501")

    player.goto(cheated.get_absolute_url())
    player.get_by_role("link", name="Report").click()
    player.get_by_label("Cheating").check()
    player.get_by_label("What happened?").fill("He resigned for me while I was away.")
    player.get_by_role("button", name="Send the report").click()
    expect(player.get_by_text("A moderator will read your report")).to_be_visible()

    desk = visit(reverse("admin:index"), make_moderator())
    desk.get_by_role("link", name="Cheating").click()
    expect(desk.get_by_text("He resigned for me").first).to_be_visible()
    desk.get_by_role("link", name="Void the match").click()
    desk.get_by_label("Reason").fill("Somebody else used the account.")
    desk.get_by_role("button", name="Preview").click()
    expect(desk.get_by_role("row").filter(has_text="alice").get_by_role("cell")).to_have_text(
        ["1501", "1520", "+19"]
    )
    desk.get_by_role("button", name="Confirm").click()
    expect(desk.get_by_role("heading", level=1)).to_contain_text("Upheld")

    expect(player.locator("#match")).to_contain_text("void")
    player.goto(reverse("notices"))
    expect(player.get_by_text("They agree with you")).to_be_visible()
    player.goto(reverse("leaderboard", args=["otrixx"]))
    expect(player.get_by_role("row").filter(has_text="alice")).to_contain_text("1520")
    expect(player.get_by_role("row").filter(has_text="bob")).to_have_count(0)


def test_a_suspension_reaches_both_players_open_pages(visit, alice, bob):
    match = play_opening(start_match("ditic", [alice, bob]))
    opponent, suspended = (visit(match.get_absolute_url(), user) for user in (alice, bob))
    for page in (opponent, suspended):
        expect(page.locator("#live")).to_have_attribute("data-state", "open")
    desk = visit(page_of(bob, "suspend"), make_moderator())
    desk.get_by_label("For good").check()
    desk.get_by_label("Reason").fill(REASON)
    desk.get_by_role("button", name="Preview").click()
    desk.get_by_role("button", name="Confirm").click()
    expect(desk.get_by_text("The player is suspended.")).to_be_visible()
    expect(opponent.locator("#match")).to_contain_text("Removed by a moderator")
    expect(suspended.get_by_text("A moderator has suspended your account")).to_be_visible()


def test_the_admin_is_accessible_and_fits(visit, alice, bob):
    rhea = make_superuser()
    won = [won_match("otrixx", alice, bob, seed=seed) for seed in range(3)]
    message = writing.say(play_opening(start_match("ditic", [alice, bob])), bob, "x" * 200)
    report = reports.file(alice, reports.about_message(alice, message.pk), "abuse", "So rude.")
    players.mute(rhea, bob, REASON, None)
    page = visit(user=rhea, phone=True)

    models = [
        "games_match",
        "accounts_user",
        "moderation_report",
        "moderation_auditentry",
        "accounts_sitepage",
    ]
    for url in [
        f"{reverse('report')}?player=bob",
        reverse("admin:index"),
        reverse("admin:accounts_user_fair_play"),
        *(reverse(f"admin:{model}_changelist") for model in models),
        *map(page_of, (report, won[0], bob, SiteSettings.load())),
        page_of(won[0], "declare"),
    ]:
        page.goto(url)
        assert_accessible(page, also_dark=True)
    page.get_by_role("radio", name="2").first.check()
    page.get_by_label("Reason").fill(REASON)
    page.get_by_role("button", name="Preview").click()
    expect(page.get_by_role("table")).to_be_visible()
    assert_accessible(page, also_dark=True)


def test_a_removed_player_no_longer_has_a_rating_at_stake(visit, alice, bob, carol):
    match = play_opening(start_match("otrixx", [alice, bob, carol]))
    page = visit(match.get_absolute_url(), bob)
    expect(page.get_by_text("At stake")).to_be_visible()

    matches.remove(make_moderator(), match.pk, REASON, match.seat_of(bob).colour)
    page.evaluate("Live.poll()")

    expect(page.get_by_text("At stake")).to_have_count(0)
