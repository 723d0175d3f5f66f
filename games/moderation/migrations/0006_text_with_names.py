from django.db import migrations

import accounts.mentions


class Migration(migrations.Migration):
    dependencies = [
        ("moderation", "0005_words_back"),
    ]

    operations = [
        migrations.AlterField(
            model_name="auditentry",
            name="reason",
            field=accounts.mentions.TextWithNames(verbose_name="reason"),
        ),
        migrations.AlterField(
            model_name="report",
            name="text",
            field=accounts.mentions.TextWithNames(blank=True, max_length=2000),
        ),
    ]
