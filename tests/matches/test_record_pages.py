"""Downloading a record, and the pages about a match's dice."""

import pytest
from django.db import connection
from django.template import Context, Template

from games import catalog
from games.models import Match, Seat
from games.records.parser import parse
from games.records.replay import final_position
from games.services import leaving
from tests.support.matches import fresh, play_opening, start_match, won_match


def piece(match):
    return Template("{% load dice %}{% dice_proof match %}").render(Context({"match": fresh(match)}))


@pytest.mark.parametrize("game", catalog.GAMES)
def test_a_finished_match_downloads_with_names_date_result_and_proof(client, alice, bob, game):
    match = won_match(game, alice, bob)
    Seat.objects.filter(user=bob).update(word_by_server=True)
    response = client.get(f"/matches/{match.pk}/record/")
    assert response["Content-Disposition"] == f'attachment; filename="{game}-{match.pk}.txt"'
    record = parse(response.content, catalog.RULESETS)
    first, second = match.colours
    assert record.names == {first: "alice", second: "bob"}
    assert record.notes == {
        "match": str(match.pk),
        "date": f"{match.ended_at:%Y-%m-%d}",
        "rated": "yes",
        "result": "finished (lone)",
        "winners": first,
        f"place-{first.lower()}": "1",
        f"place-{second.lower()}": "2",
        f"left-{second.lower()}": "resigned",
    }
    assert (record.proof.seed, record.proof.server_words) == (match.seed, (second,))
    assert final_position(record) == match.state


def test_a_cancelled_match_has_a_record_without_winners(client, alice, bob):
    match = leaving.resign(start_match("ditic", [alice, bob]).pk, alice)
    notes = parse(client.get(f"/matches/{match.pk}/record/").content, catalog.RULESETS).notes
    assert (notes["result"], notes["rated"], "winners" in notes) == ("cancelled (early_leave)", "no", False)


def test_a_running_match_gives_no_record_and_no_seed(client_for, alice, bob):
    match = play_opening(start_match("ditic", [alice, bob]))
    refused = client_for(alice).get(f"/matches/{match.pk}/record/")
    page = client_for(alice).get(f"/matches/{match.pk}/dice/").text
    assert refused.status_code == 409
    assert match.seed not in refused.text + page + piece(match)
    assert "Dice verified" not in page + piece(match)
    assert (match.seed_hash in page, "word-r" in page, "word-b" in page) == (True, True, False)


def test_a_finished_match_shows_its_proof(client, alice, bob):
    match = won_match("otrixx", alice, bob)
    page = client.get(f"/matches/{match.pk}/dice/").text
    assert all(text in page for text in ("Dice verified", match.seed, match.seed_hash, "word-w", "word-p"))
    assert "Dice verified" in client.get(match.get_absolute_url()).text


@pytest.mark.parametrize("damage", ["seed", "log"])
def test_the_verdict_is_really_computed(alice, bob, damage):
    match = won_match("ditic", alice, bob)
    assert "Dice verified" in piece(match)
    if damage == "seed":
        Match.objects.update(seed="f" * 64)
    else:
        with connection.cursor() as cursor:
            cursor.execute("DELETE FROM games_event WHERE position = %s", [match.seq // 2])
        Match.objects.update(snapshot={})
    assert "could not be verified" in piece(match)


@pytest.mark.parametrize("page", ["record", "dice"])
def test_a_private_match_stays_private(client, client_for, alice, bob, carol, page):
    path = f"/matches/{won_match('otrixx', alice, bob, private=True).pk}/{page}/"
    visitors = [client, client_for(carol), client_for(bob)]
    assert [visitor.get(path).status_code for visitor in visitors] == [404, 404, 200]


def test_the_method_is_explained_to_visitors(client, db):
    assert "What this does not prove" in client.get("/dice/").text
