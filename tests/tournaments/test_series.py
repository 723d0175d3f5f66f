from dataclasses import replace
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
import time_machine
from django.db.models import F
from django.utils import timezone

from games.groups import membership
from games.moderation import tournaments as moderating
from games.personal_data import account_deletion
from games.tournaments import entering, organising
from games.tournaments.models import Tournament
from games.tournaments.plans import Plan
from tests.support.groups import children_of, group_of
from tests.support.moderation import make_moderator, notices_of
from tests.support.refusals import refused
from tests.support.tournaments import opened, people, play_round, worked

PARIS = ZoneInfo("Europe/Paris")


def coming():
    return Tournament.objects.get(status="open")


def weekly(organiser, field=(), **terms):
    return opened(organiser, field, starts_at=timezone.now() + timedelta(hours=1), repeat="weekly", **terms)


@pytest.mark.parametrize(
    ("repeat", "expected"),
    [
        ("weekly", ["03-28 03:30", "04-04 02:30", "04-11 02:30"]),
        ("monthly", ["04-21 02:30", "05-21 02:30", "06-21 02:30"]),
    ],
)
def test_each_date_comes_from_the_series_and_not_from_the_last(olga, repeat, expected):
    mona, dates = make_moderator(), []
    mona.time_zone = "Europe/Paris"
    mona.save()
    with time_machine.travel(datetime(2027, 3, 1, tzinfo=UTC)):
        opened(mona, starts_at=datetime(2027, 3, 21, 2, 30, tzinfo=PARIS), repeat=repeat)
    for _ in expected:
        with time_machine.travel(coming().starts_at):
            worked(coming())
        dates.append(f"{coming().starts_at.astimezone(PARIS):%m-%d %H:%M}")
    assert dates == expected


def test_one_link_leads_to_every_date_and_the_past_winners(olga, clock, client, client_for, alice):
    field = people(2)
    first = weekly(make_moderator(), field, private=True, rounds=1)
    link = first.series.get_absolute_url() + first.invite_query
    assert f'value="http://testserver{link}"' in client.get(first.link).text
    clock.advance(hours=1)
    play_round(worked(first))
    page = client.get(link).text
    assert ("Past winners" in page, ">p0<" in page, coming().link in page) == (True, True, True)
    entering.join(coming().pk, alice, first.invite)
    entering.join(coming().pk, field[1])
    visitors = client, client_for(olga), client_for(field[0])
    assert [each.get(first.series.get_absolute_url()).status_code for each in visitors] == [404, 404, 200]


def test_moving_or_calling_off_one_date_keeps_the_schedule(olga, clock):
    mona = make_moderator()
    first = weekly(mona)
    start, day = first.starts_at, timedelta(days=1)
    organising.edit(first.pk, mona, replace(Plan.of(first), starts_at=start + day))
    organising.cancel(first.pk, mona)
    assert coming().starts_at == start + 7 * day
    organising.edit(
        coming().pk, mona, replace(Plan.of(coming()), starts_at=start + 8 * day), moves_series=True
    )
    organising.cancel(coming().pk, mona)
    assert coming().starts_at == start + 15 * day
    organising.cancel(coming().pk, mona, ends_series=True)
    assert not Tournament.objects.filter(status="open").exists()


def test_a_moderator_renames_or_stops_the_whole_series_and_its_players_are_told(olga, clock, client):
    field, staff = people(2), make_moderator("max")
    first = weekly(make_moderator(), field, name="Rude words")
    clock.advance(hours=1)
    worked(first)
    moderating.rename(staff, first.pk, "Rude.", "Kind words")
    assert coming().title == "Kind words"
    moderating.stop(staff, first.pk, "Enough.")
    assert set(Tournament.objects.values_list("status", flat=True)) == {"cancelled"}
    assert "The tournament “Kind words” no longer repeats." in notices_of(field[0])
    assert "This series has ended." in client.get(first.series.get_absolute_url()).text


def test_a_groups_leader_can_have_one_which_only_members_see(olga, alice, bob, client_for):
    group = group_of(olga, alice)
    for user, terms in (olga, {}), (alice, {"group_id": group.pk}):
        with refused("not_staff"):
            weekly(user, **terms)
    url = weekly(olga, group_id=group.pk).series.get_absolute_url()
    [child] = children_of(group, "Léa")
    assert [client_for(user).get(url).status_code for user in (child, alice, bob)] == [200, 200, 404]


def test_another_leader_keeps_a_groups_series_going(olga, alice):
    group = group_of(olga, alice)
    group.members.update(is_leader=True)
    weekly(olga, group_id=group.pk)
    membership.leave(olga, group.pk)
    assert (coming().organiser, Plan.of(coming()).repeat) == (alice, "weekly")


def test_a_deleted_accounts_name_leaves_every_date(olga, clock):
    field = people(2, "zebedee")
    first = weekly(make_moderator(), field, name="Beat zebedee0")
    clock.advance(hours=1)
    worked(first)
    account_deletion.delete_account(field[0])
    assert "zebedee" not in str(Tournament.objects.values())


def test_an_organiser_who_is_no_longer_a_leader_does_not_end_it_by_an_edit(olga, alice, client_for):
    group = group_of(olga, alice)
    first = weekly(olga, group_id=group.pk)
    group.members.update(is_leader=~F("is_leader"))
    choices = {"name": "New", "game": "otrixx", "players": 2, "system": "swiss", "clock": "3d"}
    client_for(olga).post(f"{first.link}edit/", choices | {"starts_at": f"{first.starts_at:%Y-%m-%dT%H:%M}"})
    assert (coming().title, Plan.of(coming()).repeat) == ("New", "weekly")
