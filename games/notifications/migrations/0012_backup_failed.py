from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("notifications", "0011_reports_notice"),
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
                    ("backup_failed", "A backup failed"),
                    ("test", "Test from Tessera"),
                    ("notice", "Notice"),
                ],
                max_length=20,
            ),
        ),
    ]
