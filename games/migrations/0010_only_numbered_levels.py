from typing import Any

from django.db import migrations, models


def number_the_levels(apps: Any, schema_editor: Any) -> None:
    seats = apps.get_model("games.Seat").objects.using(schema_editor.connection.alias)
    for name, number in {"easy": "1", "medium": "5", "strong": "8"}.items():
        seats.filter(bot=name).update(bot=number)


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0009_kinds"),
    ]

    operations = [
        migrations.AlterField(
            model_name="seat",
            name="bot",
            field=models.CharField(
                blank=True,
                choices=[
                    ("1", "Computer (level 1)"),
                    ("2", "Computer (level 2)"),
                    ("3", "Computer (level 3)"),
                    ("4", "Computer (level 4)"),
                    ("5", "Computer (level 5)"),
                    ("6", "Computer (level 6)"),
                    ("7", "Computer (level 7)"),
                    ("8", "Computer (level 8)"),
                ],
                max_length=10,
            ),
        ),
        migrations.RunPython(number_the_levels, migrations.RunPython.noop),
    ]
