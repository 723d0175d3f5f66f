from games.moderation.models import AuditEntry
from tests.support.moderation import confirm, make_moderator, preview

POST, TAKE_DOWN = "/admin/games/match/announce/", "/admin/games/match/unannounce/"


def test_it_shows_in_the_readers_language_until_its_time_is_up(client, client_for, clock):
    mona = client_for(make_moderator())
    assert "at least one language" in preview(mona, POST, minutes=60).text
    confirm(mona, POST, en="Back at <b>8</b>", fr="Retour à 8 h", minutes=60)
    assert "Back at &lt;b&gt;8" in client.get("/lobby/").text
    assert "Retour à 8 h" in client.get("/", headers={"Accept-Language": "fr"}).text
    assert "Back at" in AuditEntry.objects.get(act="announce").reason
    clock.advance(hours=1)
    assert "Back at" not in client.get("/").text


def test_one_language_serves_all_and_it_can_be_taken_down(client, client_for, db):
    mona = client_for(make_moderator())
    confirm(mona, POST, fr="Bravo alice", minutes=60)
    assert "Bravo alice" in client.get("/").text
    confirm(mona, TAKE_DOWN)
    assert "Bravo" not in client.get("/").text
