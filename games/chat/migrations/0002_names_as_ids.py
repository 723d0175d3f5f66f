from typing import Any

from django.db import migrations, models

from accounts import mentions


def store_names_as_ids(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    users, seats, messages = (
        apps.get_model(name).objects.using(alias) for name in ("accounts.User", "games.Seat", "chat.Message")
    )
    for pk, author, text in messages.values_list("pk", "author", "text").iterator():
        has_met = models.Exists(seats.filter(user=models.OuterRef("pk"), match__seats__user=author))
        if (stored := mentions.to_ids(text, among=users.filter(has_met))) != text:
            messages.filter(pk=pk).update(text=stored)


class Migration(migrations.Migration):
    dependencies = [("chat", "0001_initial")]

    operations = [
        migrations.AlterField(
            model_name="message",
            name="text",
            field=models.TextField(
                help_text="Players' names stand as ids: see accounts.mentions.", verbose_name="text"
            ),
        ),
        migrations.RunPython(store_names_as_ids, migrations.RunPython.noop),
    ]
