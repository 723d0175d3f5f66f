"""Messages that their reader has already read must not become folded."""

from typing import Any

from django.db import migrations
from django.db.models import F


def unfold(apps: Any, schema_editor: Any) -> None:
    alias = schema_editor.connection.alias
    marks, unfolded = apps.get_model("chat", "ReadMark"), apps.get_model("chat", "Unfolded")
    read = marks.objects.using(alias).filter(match__chat_messages__id__lte=F("last_read"))
    pairs = set(read.values_list("user", "match__chat_messages__author"))
    rows = [unfolded(reader_id=reader, author_id=author) for reader, author in pairs if reader != author]
    unfolded.objects.using(alias).bulk_create(rows, batch_size=500)


class Migration(migrations.Migration):
    dependencies = [("chat", "0004_groups")]

    operations = [migrations.RunPython(unfold, migrations.RunPython.noop)]
