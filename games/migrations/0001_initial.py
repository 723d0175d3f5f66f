import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.models.match
import games.records.proof


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Match",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("game", models.CharField(max_length=20, verbose_name="game")),
                ("rules_version", models.PositiveSmallIntegerField(verbose_name="rules version")),
                ("players", models.PositiveSmallIntegerField(verbose_name="players")),
                (
                    "clock",
                    models.CharField(
                        choices=[
                            ("1d", "1 day a turn"),
                            ("3d", "3 days a turn"),
                            ("7d", "7 days a turn"),
                            ("5+10", "Live: 5 minutes, plus 10 seconds a turn"),
                            ("15+20", "Live: 15 minutes, plus 20 seconds a turn"),
                            ("none", "No clock"),
                        ],
                        default="3d",
                        max_length=10,
                        verbose_name="clock",
                    ),
                ),
                ("rated", models.BooleanField(verbose_name="rated")),
                (
                    "casual_reason",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("chosen", "Not rated: this table was opened as a casual one."),
                            ("no_clock", "Not rated: matches without a clock are always casual."),
                            ("bots", "Not rated: matches with the computer are always casual."),
                            (
                                "repeated",
                                "Not rated: these players have played many rated matches together today.",
                            ),
                        ],
                        max_length=10,
                    ),
                ),
                ("private", models.BooleanField(default=False, verbose_name="private")),
                (
                    "invite",
                    models.CharField(default=games.models.match.new_invite, max_length=32, unique=True),
                ),
                (
                    "challenge",
                    models.BooleanField(default=False, help_text="Its seats were offered to named players."),
                ),
                (
                    "created_at",
                    models.DateTimeField(default=django.utils.timezone.now, verbose_name="opened"),
                ),
                (
                    "expires_at",
                    models.DateTimeField(blank=True, help_text="When the open table lapses.", null=True),
                ),
                (
                    "status",
                    models.CharField(
                        choices=[
                            ("open", "Waiting for players"),
                            ("active", "In play"),
                            ("finished", "Finished"),
                            ("cancelled", "Cancelled"),
                            ("voided", "Voided"),
                        ],
                        default="open",
                        max_length=10,
                        verbose_name="status",
                    ),
                ),
                (
                    "revision",
                    models.PositiveIntegerField(default=0, help_text="Rises with every visible change."),
                ),
                ("seq", models.PositiveIntegerField(default=0, verbose_name="events")),
                ("snapshot", models.JSONField(blank=True, help_text="Holds hidden information.", null=True)),
                (
                    "seed",
                    models.CharField(
                        default=games.records.proof.new_seed,
                        help_text="Secret until the match has ended.",
                        max_length=64,
                    ),
                ),
                ("draws", models.PositiveIntegerField(default=0, help_text="Chance events so far.")),
                ("started_at", models.DateTimeField(blank=True, null=True, verbose_name="started")),
                ("to_act", models.CharField(blank=True, max_length=1)),
                ("waiting_for_bot", models.BooleanField(default=False)),
                ("turn_started_at", models.DateTimeField(blank=True, null=True)),
                (
                    "deadline",
                    models.DateTimeField(blank=True, help_text="Set while the clock runs.", null=True),
                ),
                (
                    "time_held",
                    models.DurationField(
                        blank=True, help_text="Time left, while the clock is stopped.", null=True
                    ),
                ),
                ("paused", models.BooleanField(default=False, verbose_name="paused")),
                ("ended_at", models.DateTimeField(blank=True, null=True, verbose_name="ended")),
                (
                    "end_reason",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("rules", "The match was played to its end."),
                            ("declared", "A moderator declared the result."),
                            ("stopped", "A moderator stopped the match."),
                            ("early_leave", "A player left before everyone had played."),
                            ("early_timeout", "A player ran out of time before everyone had played."),
                            ("agreed", "All the players agreed to cancel."),
                            ("abandoned", "Only the computer was still playing."),
                            ("withdrawn", "The table was closed before it started."),
                            ("declined", "The challenge was declined."),
                            ("expired", "The table did not fill up in time."),
                        ],
                        max_length=20,
                    ),
                ),
                (
                    "finish_order",
                    models.PositiveBigIntegerField(
                        blank=True,
                        help_text="Its place among this game's rated results. Kept when voided.",
                        null=True,
                    ),
                ),
                (
                    "host",
                    models.ForeignKey(
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "rematch_of",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="rematches",
                        to="games.match",
                    ),
                ),
                (
                    "waiting_for",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "match",
                "verbose_name_plural": "matches",
            },
        ),
        migrations.CreateModel(
            name="Event",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "position",
                    models.PositiveIntegerField(
                        help_text="How many events came before.", verbose_name="position"
                    ),
                ),
                (
                    "text",
                    models.CharField(
                        help_text="In the rules' notation. May hold hidden information.", max_length=40
                    ),
                ),
                (
                    "actor",
                    models.CharField(blank=True, help_text="The seat, or nothing for chance.", max_length=1),
                ),
                (
                    "chosen",
                    models.BooleanField(
                        help_text="False where the server played the only legal action, or rolled."
                    ),
                ),
                (
                    "facts",
                    models.JSONField(
                        help_text="What it did, as [code, parameters] pairs that everyone may see."
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now, verbose_name="time")),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="events",
                        to="games.match",
                    ),
                ),
            ],
            options={
                "verbose_name": "event",
                "verbose_name_plural": "events",
                "ordering": ["position"],
            },
        ),
        migrations.CreateModel(
            name="Seat",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("colour", models.CharField(max_length=1, verbose_name="colour")),
                (
                    "bot",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("easy", "Computer (easy)"),
                            ("medium", "Computer (medium)"),
                            ("strong", "Computer (strong)"),
                        ],
                        max_length=10,
                    ),
                ),
                (
                    "accepted",
                    models.BooleanField(default=True, help_text="False while a challenge awaits its answer."),
                ),
                (
                    "word",
                    models.CharField(
                        blank=True, help_text="This seat's contribution to the dice.", max_length=64
                    ),
                ),
                ("word_by_server", models.BooleanField(default=False)),
                (
                    "has_acted",
                    models.BooleanField(
                        default=False, help_text="Has chosen an action, not only forced ones."
                    ),
                ),
                (
                    "bank",
                    models.DurationField(
                        blank=True, help_text="Live time left, between this seat's turns.", null=True
                    ),
                ),
                ("wants_cancel", models.BooleanField(default=False)),
                (
                    "left",
                    models.CharField(
                        blank=True,
                        choices=[
                            ("resigned", "Resigned"),
                            ("timeout", "Ran out of time"),
                            ("removed", "Removed by a moderator"),
                        ],
                        max_length=10,
                        verbose_name="left",
                    ),
                ),
                ("place", models.PositiveSmallIntegerField(blank=True, null=True, verbose_name="place")),
                (
                    "match",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="seats",
                        to="games.match",
                    ),
                ),
                (
                    "user",
                    models.ForeignKey(
                        blank=True,
                        db_index=False,
                        null=True,
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="seats",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "verbose_name": "seat",
                "verbose_name_plural": "seats",
            },
        ),
        migrations.CreateModel(
            name="SiteClock",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "paused",
                    models.BooleanField(default=False, help_text="A moderator has stopped every clock."),
                ),
                (
                    "served_at",
                    models.DateTimeField(help_text="The last sign of life from a web server.", null=True),
                ),
                (
                    "worked_at",
                    models.DateTimeField(help_text="The last sign of life from a worker.", null=True),
                ),
            ],
            options={
                "constraints": [models.CheckConstraint(condition=models.Q(("id", 1)), name="one_site_clock")],
            },
        ),
        migrations.CreateModel(
            name="Vacation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("started_at", models.DateTimeField()),
                ("ends_at", models.DateTimeField()),
                ("over", models.BooleanField(default=False)),
                ("ran_out", models.BooleanField(default=False, help_text="It ended by itself.")),
                (
                    "user",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="vacations",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(fields=["status", "-id"], name="match_by_status"),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(fields=["game", "-id"], name="match_by_game"),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(condition=models.Q(("paused", True)), fields=["id"], name="match_paused"),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("deadline__isnull", False)), fields=["deadline"], name="match_due"
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("waiting_for__isnull", False)),
                fields=["waiting_for"],
                name="match_waiting",
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("waiting_for_bot", True)),
                fields=["turn_started_at"],
                name="match_bot_turn",
            ),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.CheckConstraint(
                condition=models.Q(("players__range", (2, 4))), name="match_players"
            ),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("casual_reason", ""), ("rated", True)),
                    models.Q(("rated", False), models.Q(("casual_reason", ""), _negated=True)),
                    _connector="OR",
                ),
                name="match_casual_says_why",
            ),
        ),
        migrations.AddConstraint(
            model_name="match",
            constraint=models.UniqueConstraint(fields=("game", "finish_order"), name="match_finish_order"),
        ),
        migrations.AddConstraint(
            model_name="event",
            constraint=models.UniqueConstraint(fields=("match", "position"), name="event_position_once"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("match", "colour"), name="seat_colour_once"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.UniqueConstraint(fields=("user", "match"), name="seat_user_once"),
        ),
        migrations.AddConstraint(
            model_name="seat",
            constraint=models.CheckConstraint(
                condition=models.Q(
                    models.Q(("bot", ""), ("user__isnull", False)),
                    models.Q(("user__isnull", True), models.Q(("bot", ""), _negated=True)),
                    _connector="OR",
                ),
                name="seat_user_or_bot",
            ),
        ),
        migrations.AddConstraint(
            model_name="vacation",
            constraint=models.UniqueConstraint(
                condition=models.Q(("over", False)), fields=("user",), name="one_vacation_at_a_time"
            ),
        ),
    ]
