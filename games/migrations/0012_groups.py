import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import accounts.mentions
import games.models.group


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0011_house_rules"),
        ("tournaments", "0004_house_rules"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Group",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("name", accounts.mentions.TextWithNames(blank=True)),
                ("note", accounts.mentions.TextWithNames(blank=True)),
                (
                    "invite",
                    models.CharField(default=games.models.group.new_group_invite, max_length=32, unique=True),
                ),
                (
                    "free_chat",
                    models.BooleanField(
                        default=False, help_text="Matches with a child allow typed messages."
                    ),
                ),
                (
                    "usual",
                    models.JSONField(
                        default=dict, help_text="By game: goal, clock, and faces by number of players."
                    ),
                ),
                ("created_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("is_closed", models.BooleanField(default=False)),
            ],
            options={
                "verbose_name": "group",
                "verbose_name_plural": "groups",
                "default_permissions": (),
            },
        ),
        migrations.CreateModel(
            name="Member",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("is_leader", models.BooleanField(default=False)),
                (
                    "in_care",
                    models.BooleanField(
                        default=False, help_text="This group's leaders manage the child's account."
                    ),
                ),
                ("joined_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
            options={
                "default_permissions": (),
            },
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
                ],
                max_length=10,
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="group",
            field=models.ForeignKey(
                blank=True,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="matches",
                to="games.group",
            ),
        ),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("group__isnull", False)), fields=["group", "status"], name="match_group"
            ),
        ),
        migrations.AddField(
            model_name="member",
            name="group",
            field=models.ForeignKey(
                db_index=False,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="members",
                to="games.group",
            ),
        ),
        migrations.AddField(
            model_name="member",
            name="user",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE,
                related_name="memberships",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(fields=("group", "user"), name="member_once"),
        ),
        migrations.AddConstraint(
            model_name="member",
            constraint=models.UniqueConstraint(
                condition=models.Q(("in_care", True)), fields=("user",), name="member_in_care_once"
            ),
        ),
    ]
