import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0005_groups"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Series",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                (
                    "repeat",
                    models.CharField(
                        choices=[("weekly", "Every week"), ("monthly", "Every month")], max_length=10
                    ),
                ),
                (
                    "first_start",
                    models.DateTimeField(help_text="Every date follows from this one, in `time_zone`."),
                ),
                ("time_zone", models.CharField(max_length=64)),
                (
                    "latest_start",
                    models.DateTimeField(help_text="The last date used, even if its tournament was moved."),
                ),
                ("ended_at", models.DateTimeField(blank=True, null=True)),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.AddField(
            model_name="entrant",
            name="in_person",
            field=models.BooleanField(
                default=False, help_text="Has no screen, so their tables get no match."
            ),
        ),
        migrations.AddField(
            model_name="entrant",
            name="nickname",
            field=models.CharField(blank=True, max_length=20),
        ),
        migrations.AddField(
            model_name="table",
            name="is_paused",
            field=models.BooleanField(default=False, help_text="The organiser's pause holds its match."),
        ),
        migrations.AddField(
            model_name="table",
            name="places",
            field=models.JSONField(
                blank=True, help_text="Entered by the organiser, in seat order. Null is a forfeit.", null=True
            ),
        ),
        migrations.AddField(
            model_name="table",
            name="withdrawn",
            field=models.JSONField(blank=True, help_text="Those whose going made it a bye.", null=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="allows_vacation",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="at_word",
            field=models.BooleanField(
                default=False, help_text="The organiser starts each round, the first too."
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="is_round_called",
            field=models.BooleanField(default=False, help_text="The organiser has asked for the next."),
        ),
        migrations.AddField(
            model_name="tournament",
            name="old_scoring",
            field=models.BooleanField(default=False, help_text="It ended before FIDE's rules were adopted."),
        ),
        migrations.AddField(
            model_name="tournament",
            name="paused",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="tournament",
            name="remind_at",
            field=models.DateTimeField(
                blank=True, help_text="Cleared once entrants are reminded.", null=True
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="waiting_since",
            field=models.DateTimeField(blank=True, help_text="Set while no clock of it runs.", null=True),
        ),
        migrations.AlterField(
            model_name="entrant",
            name="out",
            field=models.CharField(
                blank=True,
                choices=[
                    ("withdrew", "Withdrew"),
                    ("absent", "Did not show up"),
                    ("removed", "Removed by a moderator"),
                    ("excluded", "Removed by the organiser"),
                ],
                help_text="Why they are no longer paired.",
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="entrant",
            name="user",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AlterField(
            model_name="table",
            name="players",
            field=models.JSONField(help_text="`Entrant.player`s, in seat order. One alone has a bye."),
        ),
        migrations.AlterField(
            model_name="tournament",
            name="end_reason",
            field=models.CharField(
                blank=True,
                choices=[
                    (
                        "no_pairings",
                        "It ended early, because another round would bring nobody a new opponent.",
                    ),
                    ("too_few", "There were fewer than two players."),
                    ("by_organiser", "Its organiser called it off."),
                    ("finished_early", "Its organiser finished it early."),
                    ("unattended", "It ended early, because nobody was running it any more."),
                    ("expired", "It was not started in time."),
                    ("stopped", "A moderator stopped it."),
                ],
                help_text="While it runs, this means: finish it now.",
                max_length=16,
            ),
        ),
        migrations.CreateModel(
            name="OrganiserAct",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "kind",
                    models.CharField(
                        choices=[
                            ("edit", "Changed the tournament"),
                            ("start", "Started the tournament before its set time"),
                            ("add", "Entered %(name)s"),
                            ("remove", "Removed %(name)s"),
                            ("readmit", "Let %(name)s back in"),
                            ("pause", "Paused the tournament"),
                            ("resume", "Resumed the tournament"),
                            ("finish", "Finished the tournament early"),
                            ("to_board", "Moved table %(table)s of round %(round)s to a real board"),
                            ("result", "Entered the result of table %(table)s in round %(round)s"),
                            ("correct", "Corrected the result of table %(table)s in round %(round)s"),
                        ],
                        max_length=10,
                    ),
                ),
                ("places_before", models.JSONField(blank=True, null=True)),
                ("out_before", models.CharField(blank=True, max_length=10)),
                ("is_undone", models.BooleanField(default=False, help_text="By a moderator.")),
                (
                    "by",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.PROTECT,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "entrant",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournaments.entrant",
                    ),
                ),
                (
                    "table",
                    models.ForeignKey(
                        blank=True,
                        null=True,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="+",
                        to="tournaments.table",
                    ),
                ),
                (
                    "tournament",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="acts",
                        to="tournaments.tournament",
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
        migrations.AddField(
            model_name="tournament",
            name="series",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="tournaments",
                to="tournaments.series",
            ),
        ),
    ]
