from io import StringIO

import pytest
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import DatabaseError, connection, transaction
from django.urls import reverse

from accounts import mentions
from accounts.models import User
from games.models.append_only import AppendOnlyError
from games.moderation import matches, players
from games.moderation.models import AuditEntry
from tests.support.matches import start_match
from tests.support.moderation import REASON, make_moderator, page_of
from tests.support.people import make_user
from tests.support.results import result

TABLE = AuditEntry._meta.db_table


@pytest.fixture
def entry(mona, alice):
    players.warn(mona, alice, REASON)
    return AuditEntry.objects.get()


def refused_by_the_database(statement):
    with pytest.raises(DatabaseError, match="only be appended"), transaction.atomic():
        connection.check_constraints()  # PostgreSQL will not truncate while checks are pending.
        connection.cursor().execute(statement)


@pytest.mark.parametrize(
    "tamper",
    [
        lambda entry: entry.save(),
        lambda entry: entry.delete(),
        lambda entry: AuditEntry.objects.update(reason="nothing"),
        lambda entry: AuditEntry.objects.all().delete(),
        lambda entry: AuditEntry.objects.bulk_update([entry], ["reason"]),
    ],
)
def test_the_orm_cannot_change_an_entry(entry, tamper):
    with pytest.raises(AppendOnlyError):
        tamper(entry)


def test_sql_cannot_change_an_entry(entry):
    refused_by_the_database(f"UPDATE {TABLE} SET reason = 'nothing'")
    refused_by_the_database(f"DELETE FROM {TABLE}")
    replace = f"INSERT OR REPLACE INTO {TABLE} SELECT * FROM {TABLE}"
    refused_by_the_database(replace if connection.vendor == "sqlite" else f"TRUNCATE {TABLE}")


def test_a_log_that_is_still_empty_can_be_emptied_as_an_import_does(db):
    connection.ops.execute_sql_flush(connection.ops.sql_flush(no_style(), [TABLE]))
    players.warn(make_moderator(), make_user("alice"), REASON)
    refused_by_the_database(f"DELETE FROM {TABLE}")


def test_a_superuser_can_only_read_an_entry(client_for, rhea, entry):
    client = client_for(rhea)
    assert REASON in client.post(page_of(entry), {"reason": "nothing"}).text
    assert client.post(page_of(entry).replace("change", "delete"), {"post": "yes"}).status_code == 404
    client.post(reverse("admin:moderation_auditentry_changelist"), {"action": "delete_selected"})
    assert AuditEntry.objects.get().reason == REASON


def test_the_log_can_be_dumped_flushed_and_loaded_and_is_still_append_only(transactional_db, tmp_path):
    players.warn(make_moderator(), make_user("alice"), REASON)
    dump = tmp_path / "dump.json"
    left_out = ["contenttypes", "auth"]  # Flushing makes these again, under other ids.
    call_command("dumpdata", natural_foreign=True, exclude=left_out, output=dump, stdout=StringIO())
    call_command("flush", interactive=False)
    assert not AuditEntry.objects.exists()
    call_command("loaddata", dump, verbosity=0)
    assert AuditEntry.objects.get().player.username == "alice"
    refused_by_the_database(f"DELETE FROM {TABLE}")


def test_names_are_looked_up_so_that_deleting_the_account_erases_them(moderator_client, mona, alice, bob):
    matches.void(mona, result(alice, bob).pk, "Bob let alice win, with malice.")
    assert "lice " not in str(AuditEntry.objects.values().get())
    assert mentions.to_names(AuditEntry.objects.all()[0].reason) == "Bob let alice win, with malice."
    User.objects.filter(pk=alice.pk).update(kind=User.Kind.DELETED)
    page = moderator_client.get(reverse("admin:moderation_auditentry_changelist"))
    assert "Bob let Deleted account win, with malice." in page.text


def test_an_entry_does_not_keep_a_guest_from_being_cleared_away(moderator_client, mona):
    guest = make_user("passer", kind=User.Kind.GUEST)
    match = start_match("otrixx", [guest, "1"])
    matches.remove(mona, match.pk, "passer is stuck", match.colours[0])
    number = match.pk
    match.delete()
    guest.delete()
    connection.check_constraints()
    assert f"Match #{number}" in moderator_client.get(page_of(AuditEntry.objects.get())).text
