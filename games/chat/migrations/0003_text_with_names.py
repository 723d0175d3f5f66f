from django.db import migrations

import accounts.mentions


class Migration(migrations.Migration):
    dependencies = [
        ("chat", "0002_names_as_ids"),
    ]

    operations = [
        migrations.AlterField(
            model_name="message",
            name="text",
            field=accounts.mentions.TextWithNames(verbose_name="text"),
        ),
    ]
