"""Database 2 stored any player's name as an id, in any text. Only those whom a text concerns stay so."""

import re
from collections.abc import Callable, Container
from typing import Any

from django.db import migrations

MENTION = re.compile(r"⟦(\d+)([luc]?)⟧")
CASES: dict[str, Callable[[str], str]] = {"": str, "l": str.lower, "u": str.upper, "c": str.capitalize}
DELETED = {"en": "Deleted account", "fr": "Compte supprimé"}

# games.moderation.triggers puts the trigger back after every `migrate`.
ALLOW_UPDATES = {
    "sqlite": "DROP TRIGGER IF EXISTS audit_no_update",
    "postgresql": "DROP TRIGGER IF EXISTS audit_no_change ON moderation_auditentry",
}


def put_words_back(apps: Any, schema_editor: Any) -> None:
    def rows(model: str, **conditions: Any) -> Any:
        return apps.get_model(model).objects.using(schema_editor.connection.alias).filter(**conditions)

    def update(row: Any, **fields: Any) -> None:
        rows(row._meta.label, pk=row.pk).update(**fields)

    names = dict(rows("accounts.User", kind="person").values_list("pk", "username"))

    def restored(text: str, concerned: Container[int]) -> str:
        def word(found: re.Match[str]) -> str:
            pk = int(found[1])
            return CASES[found[2]](names[pk]) if pk in names and pk not in concerned else found[0]

        return MENTION.sub(word, text)

    def people(*users: int | None, match: int | None = None, tournament: int | None = None) -> set[Any]:
        seated = rows("games.Seat", match=match or 0).values_list("user", flat=True)
        organiser = rows("tournaments.Tournament", pk=tournament or 0).values_list("organiser", flat=True)
        return {*users, *seated, *organiser}

    for row in list(rows("moderation.Report", text__contains="⟦")):
        among = people(row.reporter_id, row.player_id, match=row.match_id, tournament=row.tournament_id)
        update(row, text=restored(row.text, among))

    schema_editor.execute(ALLOW_UPDATES[schema_editor.connection.vendor])
    for row in list(rows("moderation.AuditEntry", reason__contains="⟦").select_related("report")):
        authors = [row.moderator_id, *([row.report.reporter_id] if row.report else [])]
        tournament = row.report.tournament_id if row.report else row.details.get("tournament")
        among = people(*authors, row.player_id, match=row.match_id, tournament=tournament)
        update(row, reason=restored(row.reason, among))

    for row in list(rows("notifications.Notice", params__has_key="reason")):
        if MENTION.search(reason := row.params["reason"]):
            tournament = row.params.get("tournament")
            among = people(row.user_id, row.about_id, match=row.match_id, tournament=tournament)
            update(row, params={**row.params, "reason": restored(reason, among)})

    for row in list(rows("accounts.User", suspension_reason__contains="⟦")):
        update(row, suspension_reason=restored(row.suspension_reason, people(row.pk)))

    for row in list(rows("chat.Message", text__contains="⟦")):
        update(row, text=restored(row.text, people(match=row.match_id)))

    for row in list(rows("moderation.Announcement")):
        texts = {code: MENTION.sub(DELETED[code], restored(text, ())) for code, text in row.texts.items()}
        update(row, texts=texts)


class Migration(migrations.Migration):
    dependencies = [
        ("moderation", "0004_tournaments"),
        ("chat", "0002_names_as_ids"),
        ("notifications", "0004_paired"),
    ]

    operations = [migrations.RunPython(put_words_back, migrations.RunPython.noop)]
