from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0015_tokens_and_quick_seats"),
    ]

    operations = [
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
                    ("group", "Not rated: a group’s matches stay off the site’s leaderboard."),
                    ("forfeit", "Not rated: a player forfeited before everyone had played."),
                    ("organiser", "Not rated: its organiser is one of the players."),
                    ("cut_short", "Not rated: its organiser stepped in."),
                    ("other", "This match is not rated."),
                ],
                max_length=10,
            ),
        ),
    ]
