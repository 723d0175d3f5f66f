import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0016_other_casual_reason"),
        ("moderation", "0008_running_tournaments"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Screening",
            fields=[
                (
                    "match",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="games.match",
                    ),
                ),
                ("started_at", models.DateTimeField(db_index=True, default=django.utils.timezone.now)),
                ("done", models.BooleanField(default=False)),
                (
                    "claim",
                    models.UUIDField(
                        blank=True, help_text="Names the run that may write to this row.", null=True
                    ),
                ),
                (
                    "claimed_until",
                    models.DateTimeField(
                        default=django.utils.timezone.now, help_text="Then another worker may begin."
                    ),
                ),
                ("failures", models.PositiveSmallIntegerField(default=0)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.AlterField(
            model_name="auditentry",
            name="act",
            field=models.CharField(
                choices=[
                    ("void", "Voided a match"),
                    ("restore", "Undid a void"),
                    ("undo_forfeit", "Undid a forfeit"),
                    ("declare", "Declared a result"),
                    ("remove", "Removed a player from a match"),
                    ("pause", "Paused a match"),
                    ("resume", "Resumed a match"),
                    ("give_time", "Gave time"),
                    ("hide", "Hid a chat message"),
                    ("warn", "Warned a player"),
                    ("mute", "Muted a player"),
                    ("unmute", "Lifted a mute"),
                    ("suspend", "Suspended a player"),
                    ("unsuspend", "Lifted a suspension"),
                    ("label_bot", "Labelled an account as a bot"),
                    ("unlabel_bot", "Removed a bot label"),
                    ("void_all", "Voided a player's matches"),
                    ("off_ladder", "Took a player off the ladder"),
                    ("on_ladder", "Put a player back on the ladder"),
                    ("reset_link", "Issued a password reset link"),
                    ("rights", "Changed someone's rights"),
                    ("uphold", "Upheld a report"),
                    ("dismiss", "Dismissed a report"),
                    ("rename_tournament", "Renamed a tournament"),
                    ("stop_tournament", "Stopped a tournament"),
                    ("remove_entrant", "Removed a player from a tournament"),
                    ("undo_organiser", "Undid an act of a tournament’s organiser"),
                    ("resume_tournament", "Resumed a tournament"),
                    ("rename_group", "Renamed a group and erased its note"),
                    ("name_leader", "Named a group’s leader"),
                    ("remove_member", "Removed someone from a group"),
                    ("close_group", "Closed a group"),
                    ("announce", "Posted an announcement"),
                    ("unannounce", "Took an announcement down"),
                    ("invite", "Made a sign-up link"),
                    ("uninvite", "Withdrew a sign-up link"),
                    ("pause_clocks", "Paused all clocks"),
                    ("resume_clocks", "Restarted all clocks"),
                ],
                max_length=20,
                verbose_name="action",
            ),
        ),
        migrations.AlterField(
            model_name="report",
            name="kind",
            field=models.CharField(
                choices=[
                    ("match", "Match"),
                    ("player", "Player"),
                    ("message", "Chat message"),
                    ("tournament", "Tournament"),
                    ("answer", "A moderator’s decision"),
                ],
                max_length=10,
                verbose_name="about",
            ),
        ),
        migrations.AlterField(
            model_name="report",
            name="topic",
            field=models.CharField(
                choices=[
                    ("abuse", "Insults, threats or spam"),
                    ("cheating", "Cheating, or losing on purpose"),
                    ("stalling", "Wasting time on purpose"),
                    ("name", "An offensive name"),
                    ("fault", "The site made a mistake"),
                    ("decision", "An answer to a moderator’s decision"),
                    ("other", "Something else"),
                ],
                max_length=10,
                verbose_name="topic",
            ),
        ),
        migrations.CreateModel(
            name="Evidence",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=20)),
                ("strength", models.FloatField(db_index=True, help_text="See games.bots.evidence.strength.")),
                ("updated_at", models.DateTimeField(auto_now=True)),
                (
                    "user",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "constraints": [models.UniqueConstraint(fields=("user", "game"), name="evidence_once")],
            },
        ),
        migrations.CreateModel(
            name="ScreenedSeat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "grade",
                    models.JSONField(
                        blank=True, help_text="As in a review, if it had enough decisions.", null=True
                    ),
                ),
                ("close", models.PositiveSmallIntegerField(default=0)),
                ("close_agreed", models.PositiveSmallIntegerField(default=0)),
                ("costly", models.PositiveSmallIntegerField(default=0)),
                ("costly_agreed", models.PositiveSmallIntegerField(default=0)),
                (
                    "hard_seconds",
                    models.FloatField(
                        blank=True, help_text="The median time for a hard decision.", null=True
                    ),
                ),
                (
                    "other_seconds",
                    models.FloatField(blank=True, help_text="The same for the other real ones.", null=True),
                ),
                (
                    "by_token",
                    models.PositiveIntegerField(
                        default=0, help_text="How many of its actions came by API token."
                    ),
                ),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="games.match",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_permissions": (),
                "constraints": [models.UniqueConstraint(fields=("match", "user"), name="screened_seat_once")],
            },
        ),
    ]
