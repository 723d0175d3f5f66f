from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0012_groups"),
        ("tournaments", "0006_running_tournaments"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="allows_vacation",
            field=models.BooleanField(db_default=True, default=True),
        ),
        migrations.AddField(
            model_name="match",
            name="awaits_players",
            field=models.BooleanField(
                db_default=False,
                default=False,
                help_text="Its clock has yet to start: see services/arrivals.py.",
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="is_awaited",
            field=models.BooleanField(
                db_default=False, default=False, help_text="Has not turned up since the match started."
            ),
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
                    ("group", "Not rated: a group’s matches stay off the site’s leaderboard."),
                    ("forfeit", "Not rated: a player forfeited before everyone had played."),
                    ("organiser", "Not rated: its organiser is one of the players."),
                    ("cut_short", "Not rated: its organiser stepped in."),
                ],
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="match",
            name="end_reason",
            field=models.CharField(
                blank=True,
                choices=[
                    ("rules", "The match was played to its end."),
                    ("declared", "A moderator declared the result."),
                    ("stopped", "A moderator stopped the match."),
                    ("counted", "The organiser stopped play, and the position decided the result."),
                    ("not_begun", "The organiser stopped play before anyone had moved."),
                    ("taken_over", "The organiser ended it here, and enters its result by hand."),
                    ("no_show", "Nobody was there to play it."),
                    ("early_leave", "A player left before everyone had played."),
                    ("early_timeout", "A player ran out of time before everyone had played."),
                    ("agreed", "All the players agreed to cancel."),
                    ("abandoned", "Only the computer was still playing."),
                    ("given_up", "The players stopped before the end."),
                    ("withdrawn", "The table was closed before it started."),
                    ("declined", "The challenge was declined."),
                    ("expired", "The table did not fill up in time."),
                ],
                max_length=20,
            ),
        ),
        migrations.AlterField(
            model_name="seat",
            name="left",
            field=models.CharField(
                blank=True,
                choices=[
                    ("resigned", "Resigned"),
                    ("timeout", "Ran out of time"),
                    ("removed", "Removed by a moderator"),
                    ("excluded", "Removed by the organiser"),
                ],
                max_length=10,
                verbose_name="left",
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("awaits_players", True)), fields=["id"], name="match_awaiting"
            ),
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(
                condition=models.Q(("is_awaited", True)), fields=["match"], name="seat_awaited"
            ),
        ),
    ]
