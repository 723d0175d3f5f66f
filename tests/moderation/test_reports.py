import pytest
from django.urls import reverse

from accounts.models import User
from config.refusals import Forbidden
from games.chat import writing
from games.models import Status
from games.moderation import reports
from games.moderation.models import Act, AuditEntry, Report
from tests.support.matches import fresh, play_opening, start_match
from tests.support.moderation import REASON, confirm, notices_of, page_of
from tests.support.people import make_user
from tests.support.results import result

QUEUE = "/admin/moderation/report/"


def send(client, query, topic="cheating", text="Look at this."):
    return client.post(f"{reverse('report')}?{query}", {"topic": topic, "text": text})


@pytest.fixture
def insult(alice, bob):
    return writing.say(play_opening(start_match("otrixx", [alice, bob])), bob, "You <i>fool</i>")


@pytest.fixture
def complaint(alice, insult):
    return reports.file(alice, reports.about_message(alice, insult.pk), "abuse", "So rude.")


def test_a_player_reports_a_match_a_player_and_a_message(client_for, alice, bob, insult):
    client = client_for(alice)
    for query in (f"match={insult.match_id}", "player=BOB", f"message={insult.pk}"):
        assert client.get(f"{reverse('report')}?{query}").status_code == 200
        assert send(client, query).status_code == 302
    assert [(r.kind, r.player, r.match, r.message) for r in Report.objects.order_by("pk")] == [
        ("match", None, insult.match, None),
        ("player", bob, None, None),
        ("message", bob, insult.match, insult),
    ]


def test_only_what_one_can_see_can_be_reported(client_for, alice, bob, carol, insult):
    private = start_match("otrixx", [alice, bob], private=True)
    assert send(client_for(carol), f"match={private.pk}").status_code == 404
    outsiders = send(client_for(carol), f"message={insult.pk}")
    assert (outsiders.status_code, "fool" in outsiders.text) == (404, False)
    assert send(client_for(bob), f"message={insult.pk}").status_code == 422
    assert send(client_for(bob), "player=bob").status_code == 422
    assert not Report.objects.exists()


def test_visitors_and_guests_are_asked_for_an_account(client, client_for, bob):
    assert send(client, "player=bob").url.startswith(reverse("account_login"))
    guest = client_for(make_user("passer", kind=User.Kind.GUEST))
    assert send(guest, "player=bob").url.startswith(reverse("account_signup"))


@pytest.mark.parametrize("query", ["", "match=", "match=²", f"match={'9' * 30}", "message=-1", "player=%00"])
def test_a_bad_address_is_not_found(client_for, alice, query):
    assert send(client_for(alice), query).status_code == 404


@pytest.mark.parametrize(
    ("topic", "text"),
    [("", "Hm."), ("fault", "Hm."), ("other", " "), ("abuse", "a\0b"), ("abuse", "x" * 2001)],
)
def test_a_bad_form_comes_back(client_for, alice, bob, topic, text):
    assert send(client_for(alice), "player=bob", topic, text).status_code == 422
    assert not Report.objects.exists()


def test_the_same_thing_is_reported_once_until_it_is_answered(client_for, mona, alice, bob):
    client = client_for(alice)
    assert [send(client, "player=bob").status_code for _ in range(2)] == [302, 409]
    reports.close(mona, Report.objects.get().pk, REASON, upheld=False)
    assert send(client, "player=bob").status_code == 302


@pytest.mark.parametrize("limit", ["MAX_REPORTS_PER_HOUR", "MAX_OPEN_REPORTS"])
def test_reports_are_limited(monkeypatch, client_for, cast, limit):
    monkeypatch.setattr(reports, limit, 2)
    answers = [send(client_for(cast[0]), f"player={user.username}") for user in cast[1:]]
    assert [answer.status_code for answer in answers] == [302, 302, 429]
    assert int(answers[-1]["Retry-After"]) > 0
    assert "Look at this.</textarea>" in answers[-1].text


def test_a_report_comes_with_board_log_chat_and_history(act, moderator_client, bob, complaint):
    act(bob, "warn", reason="An earlier warning.")
    assert page_of(complaint) in moderator_client.get(reverse("admin:index")).text
    page = moderator_client.get(page_of(complaint))
    for part in ("So rude.", "You &lt;i&gt;fool&lt;/i&gt;", "mini-board", "An earlier warning."):
        assert part in page.text
    assert any(line.words.startswith("alice ") for line in page.context["log"])


def test_the_queue_starts_with_the_oldest(moderator_client, alice, bob, complaint):
    later = reports.file(bob, reports.about_player(bob, "alice"), "name")
    assert moderator_client.get(QUEUE).context["rows"] == [complaint, later]


@pytest.mark.parametrize(("name", "words"), [("uphold", "They agree"), ("dismiss", "nothing needs")])
def test_the_reporter_learns_the_outcome(act, moderator_client, alice, bob, complaint, name, words):
    act(complaint, name)
    [notice] = notices_of(alice)
    assert ("about bob" in notice, words in notice, REASON in notice) == (True, True, True)
    assert (notices_of(bob), AuditEntry.objects.get().report) == ([], complaint)
    assert moderator_client.get(QUEUE).context["rows"] == []
    assert act(complaint, name).status_code == 409


@pytest.mark.standalone
def test_hiding_from_a_report_upholds_it_without_passing_on_the_reason(
    moderator_client, client_for, alice, bob, complaint
):
    url = f"{reverse('admin:games_match_hide', args=[complaint.message_id])}?report={complaint.pk}"
    assert "fool" in client_for(alice).get(complaint.match.get_absolute_url()).text
    assert url in moderator_client.get(page_of(complaint)).text
    assert confirm(moderator_client, url, uphold="on").url == page_of(complaint)
    assert [entry.act for entry in AuditEntry.objects.order_by("pk")] == [Act.HIDE, Act.UPHOLD]
    assert "fool" not in client_for(alice).get(complaint.match.get_absolute_url()).text
    assert "fool" in moderator_client.get(page_of(complaint)).text
    assert (REASON in notices_of(bob)[0], REASON in notices_of(alice)[0]) == (True, False)
    assert confirm(moderator_client, url).status_code == 409


def test_an_action_can_leave_the_report_open(moderator_client, complaint):
    confirm(moderator_client, f"{page_of(complaint.match, 'void')}?report={complaint.pk}")
    assert (fresh(complaint.match).status, Report.objects.get().status) == (Status.VOIDED, "open")


def test_a_moderator_neither_sees_nor_answers_reports_about_themselves(
    act, moderator_client, mona, rhea, alice
):
    subjects = [reports.about_player(alice, "mona"), reports.about_match(alice, result(mona, alice).pk)]
    for report in [reports.file(alice, subject, "cheating") for subject in subjects]:
        for page in (QUEUE, reverse("admin:index"), page_of(mona), page_of(subjects[1].match)):
            assert page_of(report) not in moderator_client.get(page).text
        assert (moderator_client.get(page_of(report)).status_code, act(report, "dismiss").status_code) == (
            404,
            404,
        )
        with pytest.raises(Forbidden):
            reports.close(mona, report.pk, REASON, upheld=False)


def test_a_moderator_hides_nothing_in_their_own_match(moderator_client, mona, rhea, alice):
    message = writing.say(start_match("otrixx", [mona, alice]), alice, "You cheat!")
    assert confirm(moderator_client, reverse("admin:games_match_hide", args=[message.pk])).status_code == 403


def test_a_report_outlives_a_deleted_account_without_its_words(moderator_client, alice, bob, complaint):
    assert [row["text"] for row in reports.export(alice)] == ["So rude."]
    writing.erase(bob)
    reports.erase(bob)
    page = moderator_client.get(page_of(complaint)).text
    assert ("has been deleted" in page, "fool" in page, "So rude." in page) == (True, False, False)
