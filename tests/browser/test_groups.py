"""From a pasted list to children playing, in French on tablets."""

from playwright.sync_api import expect

from games.chat import writing
from games.chat.models import Message, Unfolded
from games.models import Match
from tests.support.accessibility import assert_accessible
from tests.support.groups import cards_for, children_of, group_of, match_in
from tests.support.matches import start_match
from tests.support.screens import assert_fits

TABLET = {"viewport": {"width": 800, "height": 1180}, "has_touch": True, "locale": "fr"}


def test_a_teacher_gets_a_class_playing(visit, alice):
    teacher = visit("/", alice, **TABLET)
    teacher.get_by_role("link", name="Créer un groupe").tap()
    teacher.get_by_label("Nom du groupe").fill("CE2 🦊")
    teacher.locator("#create").dblclick()
    teacher.locator("#add-children").tap()
    teacher.get_by_label("Prénoms").fill("Nom\tPrénom\nROY\tLéa\nMARTIN\tTom\nPETIT\tZoé")
    teacher.locator("#check").tap()
    expect(teacher.get_by_label("Prénom 3")).to_have_value("Zoé")
    assert_accessible(teacher)
    teacher.locator("#make-cards").dblclick()
    expect(teacher.locator(".cards li")).to_have_count(3)
    assert_accessible(teacher)
    links = [link.get_attribute("href") for link in teacher.locator(".cards a").all()]
    code = teacher.locator(".cards .code").last.inner_text()

    lea, tom = (visit(link, **TABLET) for link in links[:2])
    for tablet in lea, tom:
        tablet.locator("#play").dblclick()
        tablet.wait_for_selector("#live[data-state=open]", state="attached")
    expect(lea.locator(".fellows li", has_text="Tom")).to_contain_text("En ligne")
    assert_accessible(lea)
    lea.locator(".fellows li", has_text="Tom").get_by_role("button", name="Otrixx").tap()
    tom.get_by_role("button", name="Accepter").tap()
    for tablet in lea, tom:
        expect(tablet.locator("#chat")).to_contain_text("Les responsables du groupe")
    lea.get_by_role("button", name="Bonne chance").tap()
    expect(tom.locator(".chat-text")).to_have_text("Bonne chance !")
    assert (Match.objects.count(), Message.objects.count()) == (1, 1)

    lea.locator("footer").scroll_into_view_if_needed()
    expect(lea.locator("#switch-player")).to_be_in_viewport()
    lea.locator("#switch-player").tap()
    lea.get_by_label("Le code de votre carte").fill(code.lower())
    lea.keyboard.press("Enter")
    expect(lea.locator("#switch-player")).to_contain_text("Zoé")


def test_a_childs_board_fits_a_phone(visit, alice):
    group = group_of(alice)
    players = children_of(group, "Marie-Antoinette", "Tom")
    page = visit(match_in(group, *players).get_absolute_url(), players[0], phone=True, locale="fr")
    expect(page.locator("#switch-player")).to_be_in_viewport(ratio=1)
    expect(page.locator(".turn")).to_be_in_viewport(ratio=1)
    assert_fits(page)


def test_a_strangers_message_is_read_only_by_choice(visit, alice, bob):
    match = start_match("otrixx", [alice, bob])
    page = visit(match.get_absolute_url(), alice)
    page.wait_for_selector("#live[data-state=open]", state="attached")
    writing.say(match, bob, "Call me")
    fold = page.locator("#chat summary", has_text="Read this message")
    expect(fold).to_be_visible()
    expect(page.get_by_text("Call me")).to_be_hidden()
    fold.press("Enter")
    expect(fold).to_have_count(0)
    expect(page.get_by_text("Call me")).to_be_visible()
    assert Unfolded.objects.filter(reader=alice, author=bob).exists()


def test_going_back_does_not_lead_to_the_last_childs_card(visit, alice):
    [card] = cards_for(group_of(alice), "Léa")
    tablet = visit(card.path, **TABLET)
    tablet.locator("#play").tap()
    tablet.locator("#switch-player").tap()
    expect(tablet.get_by_label("Le code de votre carte")).to_be_visible()
    tablet.go_back()
    tablet.go_back()
    expect(tablet.get_by_label("Le code de votre carte")).to_be_visible()
    assert card.token not in tablet.url + tablet.content()
