from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0010_only_numbered_levels"),
        ("tournaments", "0004_house_rules"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="faces",
            field=models.CharField(blank=True, help_text="Of a player's own dice.", max_length=80),
        ),
        migrations.AddField(
            model_name="match",
            name="goal",
            field=models.PositiveSmallIntegerField(blank=True, help_text="Of a short match.", null=True),
        ),
        migrations.AlterField(
            model_name="match",
            name="casual_reason",
            field=models.CharField(
                blank=True,
                choices=[
                    ("chosen", "Not rated: this table was opened as a casual one."),
                    ("no_clock", "Not rated: matches without a clock are always casual."),
                    ("bots", "Not rated: matches with the computer are always casual."),
                    ("house", "Not rated: a short match, or one with a player’s own dice, is always casual."),
                    ("repeated", "Not rated: these players have played many rated matches together today."),
                    ("practice", "Not rated: this is a practice match."),
                    ("forfeit", "Not rated: a player forfeited before everyone had played."),
                ],
                max_length=10,
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(condition=models.Q(("faces__gt", "")), fields=["host"], name="match_own_dice"),
        ),
    ]
