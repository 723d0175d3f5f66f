import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("notifications", "0005_column_names"),
        ("sessions", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RenameModel("Alert", "OutboxItem"),
        migrations.RemoveConstraint(
            model_name="receiver",
            name="device_has_session",
        ),
        migrations.AddField(
            model_name="outboxitem",
            name="failures",
            field=models.PositiveIntegerField(default=0, help_text="Failed sends in a row."),
        ),
        migrations.AddField(
            model_name="outboxitem",
            name="held_under",
            field=models.TextField(blank=True, help_text="The player's settings that `due_at` follows from."),
        ),
        migrations.AddField(
            model_name="outboxitem",
            name="notice",
            field=models.ForeignKey(
                blank=True,
                db_constraint=False,
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.DO_NOTHING,
                related_name="+",
                to="notifications.notice",
            ),
        ),
        migrations.AddField(
            model_name="outboxitem",
            name="seen",
            field=models.BooleanField(
                default=False, help_text="The player knows, so only programs are told."
            ),
        ),
        migrations.AddField(
            model_name="receiver",
            name="paused_until",
            field=models.DateTimeField(
                default=django.utils.timezone.now, help_text="Nothing is sent to it before then."
            ),
        ),
        migrations.AlterField(
            model_name="outboxitem",
            name="due_at",
            field=models.DateTimeField(
                db_index=True, default=django.utils.timezone.now, help_text="When it is next looked at."
            ),
        ),
        migrations.AlterField(
            model_name="outboxitem",
            name="kind",
            field=models.CharField(
                choices=[
                    ("turn", "Your turn"),
                    ("warning", "Time is running out"),
                    ("challenge", "New challenge"),
                    ("live_started", "Your live match has started"),
                    ("paired", "Your tournament match has started"),
                    ("timed_out", "Your time ran out"),
                    ("result", "Your match is over"),
                    ("cancelled", "Your match is cancelled"),
                    ("test", "Test from Tessera"),
                    ("notice", "Notice"),
                ],
                max_length=20,
            ),
        ),
        migrations.AlterField(
            model_name="receiver",
            name="claimed_until",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
        migrations.AlterField(
            model_name="receiver",
            name="failures",
            field=models.PositiveIntegerField(default=0, help_text="The worker's own errors in a row."),
        ),
        migrations.AlterField(
            model_name="receiver",
            name="format",
            field=models.CharField(
                choices=[
                    ("mail", "Mail"),
                    ("push", "Device"),
                    ("ntfy", "ntfy"),
                    ("discord", "Discord"),
                    ("slack", "Slack"),
                    ("json", "JSON"),
                ],
                max_length=10,
            ),
        ),
        migrations.AlterField(
            model_name="receiver",
            name="problem",
            field=models.CharField(
                blank=True,
                choices=[
                    ("private", "Its address is on a private network."),
                    ("unknown_host", "Its address was not found."),
                    ("no_connection", "We could not connect to it."),
                    ("timeout", "It did not answer in time."),
                    ("refused", "It refused the alert."),
                    ("limited", "The service is limiting how many alerts this site may send."),
                    ("no_contact", "Apple refuses alerts until this site has a public contact address."),
                    ("gone", "It no longer exists."),
                ],
                help_text="Of the last try.",
                max_length=20,
            ),
        ),
        migrations.AlterField(
            model_name="receiver",
            name="session",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="sessions.session",
            ),
        ),
        migrations.RemoveConstraint(model_name="receiver", name="device_once"),
        migrations.AddConstraint(
            model_name="receiver",
            constraint=models.UniqueConstraint(
                condition=models.Q(("format", "push")), fields=("url", "user"), name="device_once"
            ),
        ),
        migrations.AddConstraint(
            model_name="receiver",
            constraint=models.UniqueConstraint(
                condition=models.Q(("format", "mail")), fields=("user",), name="mailbox_once"
            ),
        ),
    ]
