from django.utils import timezone

from accounts.models import User
from games.models import Event, Match
from games.moderation import audit, reports
from games.moderation.models import Act, AuditEntry
from games.personal_data import old_guests
from games.services import guests, leaving
from tests.support.matches import fresh, play_opening, start_match, won_match
from tests.support.moderation import make_moderator


def make_guest(name="guest:1"):
    return User.objects.create_user(name, kind=User.Kind.GUEST)


def test_a_guest_goes_with_their_matches_after_a_month_and_nobody_else_does(clock, alice):
    old = make_guest()
    play_opening(start_match("ditic", [old, "1"]))
    report = reports.file(alice, reports.about_match(alice, won_match("otrixx", "1", old).pk), "other")
    kept = [won_match("otrixx", "1", alice)]
    clock.advance(days=29)
    young = make_guest("guest:2")
    kept.append(start_match("otrixx", [young, "1"]))
    old_guests.clear_old_guests()
    assert Match.objects.count() == 4

    clock.advance(days=1, seconds=1)
    old_guests.clear_old_guests()
    assert set(User.objects.all()) == {alice, young}
    assert set(Match.objects.all()) == set(kept)
    assert Event.objects.count() == sum(match.seq for match in kept)
    report.refresh_from_db()
    assert report.match is None


def test_a_guest_stays_for_a_month_after_their_last_turn(clock):
    guest = make_guest()
    match = start_match("otrixx", [guest, "1"], clock="none")
    clock.advance(days=29)
    play_opening(match)
    assert guests.kept_until(guest) == timezone.now() + guests.LIFETIME
    for days, left in (29, 1), (2, 0):
        clock.advance(days=days)
        old_guests.clear_old_guests()
        assert Match.objects.count() == left


def test_a_guest_who_signs_up_at_the_last_moment_keeps_everything(alice):
    start_match("otrixx", [alice, "1"])
    old_guests.delete_guest(alice.pk)
    assert alice.seats.count() == 1


def test_the_moderators_log_neither_holds_a_guest_back_nor_loses_its_entry(clock):
    guest = make_guest()
    match = start_match("otrixx", [guest, "1"])
    entry = audit.record(make_moderator(), Act.SUSPEND, "A script.", player=guest, match=match)
    clock.advance(days=31)
    old_guests.clear_old_guests()
    assert not User.objects.filter(pk=guest.pk).exists()
    assert AuditEntry.objects.get() == entry
    assert not Match.objects.exists()


def test_a_match_with_someone_else_outlives_its_guest_and_only_the_name_goes(clock, alice):
    guest = User.objects.create_user("guest:1", kind=User.Kind.GUEST, first_name="Mamie")
    start_match("otrixx", [guest, "1"])
    shared = play_opening(start_match("otrixx", [alice, guest], rated=False, clock="none"))
    clock.advance(days=100)
    old_guests.clear_old_guests()
    assert fresh(shared).seating[1].name == "Mamie (guest)", "alice is still waiting for a move"

    leaving.resign(shared.pk, alice)
    clock.advance(days=31)
    old_guests.clear_old_guests()
    assert Match.objects.get() == shared
    assert list(fresh(shared).names.values()) == ["alice", "Deleted account"]
    assert fresh(shared).replay() == fresh(shared).state
    assert not User.objects.filter(first_name="Mamie").exists()
