"""A review shows only those chances and grades that were measured for the match's rules."""

import pytest
from django.urls import reverse

from games.models import Terms
from games.reviews import analysis, progress
from games.reviews.models import Review
from games.services import lobby
from tests.support.matches import play_out


def reviewed(client, host, guest, **terms):
    match = play_out(lobby.join(lobby.open_table(host, Terms("otrixx", **terms)).pk, guest))
    client.post(reverse("review", args=[match.pk]))
    analysis.analyse_due()
    return match, client.get(reverse("review", args=[match.pk])).text


def test_a_short_match_with_like_dice_is_reviewed_to_its_goal_without_a_grade(client_for, alice, bob):
    match, page = reviewed(client_for(alice), alice, bob, goal=1, faces="W P move flip joker joker")
    result = Review.objects.get().result
    assert result["chances"][-1] == [seat.place == 1 for seat in match.seating]
    assert result["grades"]
    assert "Chances of winning" in page and "played like level" not in page
    assert progress.charts(alice) == []


@pytest.mark.parametrize("faces", ["W W P move flip joker", "W W P P move joker"])
@pytest.mark.standalone
def test_other_dice_get_no_review(client_for, alice, bob, faces):
    match, page = reviewed(client_for(alice), alice, bob, goal=1, faces=faces)
    assert "so it gives no review" in page and not Review.objects.exists()
    assert 'id="to-review"' not in client_for(alice).get(match.get_absolute_url()).text
