from django.db import migrations

import accounts.mentions


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0002_told_of_endings"),
    ]

    operations = [
        migrations.AlterField(
            model_name="tournament",
            name="name",
            field=accounts.mentions.TextWithNames(),
        ),
    ]
