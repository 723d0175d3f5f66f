from typing import Any

from django.db import migrations


def analyse_again(apps: Any, schema_editor: Any) -> None:
    """The reviews of database 1 have no grades or blunders. The worker makes them again, with both."""
    reviews = apps.get_model("reviews.Review").objects.using(schema_editor.connection.alias)
    old = reviews.filter(status="done").exclude(result__has_key="grades")
    old.update(status="pending", result=None, percent=0, failures=0)


class Migration(migrations.Migration):
    dependencies = [("reviews", "0001_initial")]

    operations = [migrations.RunPython(analyse_again, migrations.RunPython.noop)]
