from datetime import timedelta
from typing import Any

from django.db import migrations
from django.utils import timezone


def analyse_again(apps: Any, schema_editor: Any) -> None:
    """The first release's reviews have no grades or blunders. The worker makes them again, with both."""
    reviews = apps.get_model("reviews.Review").objects.using(schema_editor.connection.alias)
    old = reviews.filter(status="done").exclude(result__has_key="grades")
    behind_new_requests = timezone.now() + timedelta(days=365)
    old.update(status="pending", result=None, percent=0, failures=0, requested_at=behind_new_requests)


class Migration(migrations.Migration):
    dependencies = [("reviews", "0001_initial")]

    operations = [migrations.RunPython(analyse_again, migrations.RunPython.noop)]
