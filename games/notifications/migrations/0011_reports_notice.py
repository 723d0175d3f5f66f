from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0015_tokens_and_quick_seats"),
        ("notifications", "0010_live_alerts"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AlterField(
            model_name="outboxitem",
            name="kind",
            field=models.CharField(
                choices=[
                    ("turn", "Your turn"),
                    ("warning", "Time is running out"),
                    ("challenge", "New challenge"),
                    ("live_started", "Your live match has started"),
                    ("live_wanted", "Someone wants a live match"),
                    ("paired", "Your tournament match has started"),
                    ("timed_out", "Your time ran out"),
                    ("result", "Your match is over"),
                    ("cancelled", "Your match is cancelled"),
                    ("reminder", "Reminder"),
                    ("reports", "New report"),
                    ("test", "Test from Tessera"),
                    ("notice", "Notice"),
                ],
                max_length=20,
            ),
        ),
        migrations.AddConstraint(
            model_name="notice",
            constraint=models.UniqueConstraint(
                condition=models.Q(("kind", "reports"), ("read", False)),
                fields=("user",),
                name="reports_notice_once",
            ),
        ),
    ]
