import re
from datetime import UTC, datetime

import pytest
from django.db import transaction
from django.utils import translation

from accounts.models import User
from games.models import Clock, EndReason
from games.notifications import inbox, outbox, texts
from games.notifications.models import Notice, OutboxItem
from games.services import finish, leaving
from games.services.locking import locked
from games.vacation import vacation
from tests.support import matches
from tests.support.mail import link, turn_of
from tests.support.matches import play_one, start_match, to_act
from tests.support.people import make_user
from tests.support.tournaments import started

pytestmark = pytest.mark.standalone


def won_match(game, winner, loser):
    return matches.won_match(game, winner, loser, rated=False)


def notice_texts(user):
    return [texts.words(notice) for notice in inbox.notices_of(user)]


def badge(reply):
    return re.search(r'id="notices-count"[^>]*>(\d*)<', reply.text)[1]


def test_a_resignation_is_news_only_to_the_other_player(alice, bob):
    won_match("otrixx", alice, bob)
    assert (notice_texts(alice), notice_texts(bob)) == (["You won at Otrixx against bob. bob resigned."], [])


def test_a_french_notice_keeps_its_no_break_spaces(alice, bob, carol):
    started(carol, [alice, bob], name="Coupe")
    with translation.override("fr"):
        assert any("«\xa0Coupe\xa0»" in text for text in notice_texts(alice))


def test_the_last_move_is_no_news_to_whoever_played_it(alice, bob):
    match = start_match("otrixx", [alice, bob])
    while not match.is_over:
        mover, match = to_act(match), play_one(match)
    assert [notice.user for notice in Notice.objects.all()] == [bob if mover == alice else alice]


def test_a_timeout_is_news_to_both(alice, bob, clock):
    turn_of(alice, bob)
    clock.advance(days=3)
    leaving.time_out_overdue()
    assert notice_texts(alice) == [
        "You lost on time at Otrixx against bob. Your rating went from 1500 to 1480."
    ]
    assert notice_texts(bob) == [
        "You won at Otrixx against alice. alice ran out of time. Your rating went from 1500 to 1520."
    ]


def test_being_timed_out_of_a_match_that_goes_on(alice, bob, carol, clock):
    turn_of(alice, bob, carol)
    clock.advance(days=3)
    leaving.time_out_overdue()
    assert notice_texts(alice) == [
        "You ran out of time at Otrixx against bob, carol. The match goes on without you."
    ]
    assert notice_texts(bob) == []


def test_a_cancelled_match_says_why(alice, bob):
    leaving.resign(start_match("ditic", [alice, bob]).pk, bob)
    assert notice_texts(alice) == [
        "Your match of DiTiC against bob was cancelled. bob resigned. Not everyone had played yet."
    ]
    assert notice_texts(bob) == []


def test_a_match_against_the_computer_is_news_only_when_time_ran_out(alice, clock):
    leaving.resign(turn_of(alice, "1").pk, alice)
    assert notice_texts(alice) == []
    turn_of(alice, "1", clock=Clock.DAY)
    clock.advance(days=1)
    leaving.time_out_overdue()
    assert notice_texts(alice) == ["You lost on time at Otrixx against Computer (level 1)."]


def test_an_ending_by_a_moderator_is_left_to_the_moderators_own_notice(alice, bob):
    with locked(start_match("otrixx", [alice, bob]).pk) as match:
        finish.stop(match)
    with locked(start_match("otrixx", [alice, bob]).pk) as match:
        finish.finish(match, dict.fromkeys(match.colours, 1), EndReason.DECLARED)
    assert not Notice.objects.exists()


def test_a_vacation_that_runs_out_says_so_and_one_cut_short_does_not(marie, bob, clock, smtp, later):
    vacation.start(marie)
    vacation.start(bob)
    vacation.end(bob)
    clock.advance(days=30)
    vacation.end_overdue()
    later(minutes=2)
    sentence = "Your vacation is over, and your clocks are running again."
    assert (notice_texts(marie), notice_texts(bob)) == ([sentence], [])
    assert smtp.take(marie)[0]["Subject"] == sentence


def test_a_missed_result_is_mailed_and_one_read_on_the_site_is_not(marie, paul, bob, smtp, later, client_for):
    match = won_match("otrixx", marie, bob)
    won_match("otrixx", paul, bob)
    client_for(paul).get("/notices/")
    later(minutes=2)
    [mail] = smtp.received
    assert (mail["To"], mail["Subject"]) == (marie.email, "You won at Otrixx against bob. bob resigned.")
    assert link(match) in mail.get_content()


def test_a_result_that_was_watched_leaves_no_notice(marie, bob, client_for):
    watched, missed = won_match("otrixx", marie, bob), won_match("ditic", marie, bob)
    page = {"watching": watched.pk, "touched": watched.revision}
    assert badge(client_for(marie).post("/notices/count/", page)) == "1"
    assert Notice.objects.get().match == missed


def test_opening_the_match_reads_its_result_but_not_other_notices_about_it(alice, bob, clock, client_for):
    match = won_match("otrixx", alice, bob)
    outbox.tell(alice, "vacation_over", match=match)
    clock.advance(hours=1)
    assert badge(client_for(alice).get(match.get_absolute_url())) == "1"
    assert dict(Notice.objects.values_list("kind", "read")) == {"result": True, "vacation_over": False}


def test_the_list_marks_what_is_new_once(alice, bob, client_for):
    won_match("otrixx", alice, bob)
    client = client_for(alice)
    assert badge(client.get("/settings/")) == "1"
    first, second = client.get("/notices/"), client.get("/notices/")
    assert ('class="unread"' in first.text, 'class="unread"' in second.text) == (True, False)
    assert badge(first) == ""
    assert "You won" not in client_for(bob).get("/notices/").text


def test_the_list_is_paged_in_a_fixed_number_of_queries(
    alice, bob, client_for, django_assert_max_num_queries
):
    for match in [won_match("otrixx", alice, bob) for _ in range(5)] * 6:
        outbox.tell(alice, "timed_out", match=match)
    client = client_for(alice)
    client.get("/settings/")
    with django_assert_max_num_queries(10):
        first = client.get("/notices/")
    assert badge(first) == "5"
    rest = client.get("/notices/", {"before": first.context["older"]})
    assert (len(first.context["notices"]), len(rest.context["notices"]), rest.context["older"]) == (
        30,
        5,
        None,
    )


@pytest.mark.parametrize("junk", ["", "-1", "x", "\0", "9" * 5000, "²"], ids=lambda junk: repr(junk[:3]))
def test_junk_in_a_parameter_is_ignored(alice, client_for, junk):
    outbox.tell(alice, "vacation_over")
    assert badge(client_for(alice).post("/notices/count/", {"watching": junk})) == "1"
    assert "Your vacation is over" in client_for(alice).get("/notices/", {"before": junk}).text


def test_visitors_have_no_notices(client, db):
    assert client.get("/notices/").status_code == 302
    assert client.post("/notices/count/").status_code == 204


def test_names_stay_text_on_the_page_and_in_mail(marie, smtp, later, client_for):
    won_match("otrixx", marie, make_user("<b>Zoé&\nBcc: x"))
    later(minutes=2)
    [mail] = smtp.take(marie)
    assert mail["Subject"].strip() == "You won at Otrixx against <b>Zoé& Bcc: x. <b>Zoé& Bcc: x resigned."
    assert "<b>Zoé& Bcc: x" in mail.get_content()
    assert "&lt;b&gt;Zoé&amp; Bcc: x" in client_for(marie).get("/notices/").text


def test_a_notice_that_cannot_be_worded_spoils_no_page(alice, client_for):
    outbox.tell(alice, "vacation_over")
    outbox.tell(alice, "no_such_kind")
    page = client_for(alice).get("/notices/").text
    assert "cannot be shown" in page
    assert "Your vacation is over" in page


def test_times_survive_storage(alice):
    params = {"until": datetime(2031, 1, 2, 3, 4, tzinfo=UTC), "reason": "2031-01-02", "count": 3}
    outbox.tell(alice, "vacation_over", params)
    assert texts.unpack(Notice.objects.get().params) == params


def test_a_change_that_fails_tells_nobody(marie):
    with pytest.raises(ZeroDivisionError), transaction.atomic():
        outbox.tell(marie, "vacation_over")
        raise ZeroDivisionError
    assert not Notice.objects.exists()
    assert not OutboxItem.objects.exists()


def test_guests_get_no_notices(db):
    outbox.tell(make_user("visitor", kind=User.Kind.GUEST), "vacation_over")
    assert not Notice.objects.exists()


def test_erasing_an_account_leaves_others_their_notices_without_its_name(marie, bob):
    won_match("otrixx", marie, bob)
    won_match("otrixx", bob, marie)
    assert [row["text"] for row in inbox.export(marie)] == ["You won at Otrixx against bob. bob resigned."]
    User.objects.filter(pk=marie.pk).update(kind=User.Kind.DELETED)
    inbox.erase(marie)
    assert (notice_texts(marie), notice_texts(bob)) == (
        [],
        ["You won at Otrixx against Deleted account. Deleted account resigned."],
    )
    assert not OutboxItem.objects.exists()
