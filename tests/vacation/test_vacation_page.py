from datetime import timedelta

import pytest
from django.urls import reverse

from games.models import Vacation
from games.vacation import vacation


@pytest.fixture
def page(clock, client_for, alice):
    def shown(**form):
        browser, url = client_for(alice), reverse("vacation")
        return browser.post(url, form, follow=True) if form else browser.get(url)

    return shown


def test_coming_back_early_keeps_the_days(page, clock):
    assert "You are on vacation" in page(days="10").text
    assert Vacation.objects.get().ends_at - Vacation.objects.get().started_at == timedelta(days=10)
    clock.advance(days=4)
    back = page(end="").text
    assert "You have 26 days of vacation left" in back
    assert "ended by itself" not in back


@pytest.mark.parametrize(
    ("minutes", "left"), [(1, "30 days"), (180, "29 days and 21 hours"), (29 * 24 * 60 + 1, "1 day")]
)
def test_a_short_vacation_costs_only_its_length(page, clock, minutes, left):
    page(days="")
    clock.advance(minutes=minutes)
    assert f"You have {left} of vacation left" in page(end="").text


def test_a_vacation_that_used_up_the_allowance_says_that_it_ended(page, clock):
    page(days="")
    clock.advance(days=31)
    vacation.end_overdue()
    text = page().text
    assert "ended by itself" in text and "no vacation left" in text
    assert "Start my vacation" not in text
    assert page(days="1").status_code == 409


@pytest.mark.parametrize("days", ["0", "31", "-1", "1.5", "many", "\0", "9" * 5000])
def test_a_length_that_makes_no_sense_is_refused(page, days):
    response = page(days=days)
    assert response.status_code == 422
    assert "from 1 to 30 days" in response.text
    assert not Vacation.objects.exists()
