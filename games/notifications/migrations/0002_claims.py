from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("notifications", "0001_initial")]

    operations = [
        # The column keeps its name.
        migrations.AlterField(
            "mailbox",
            "closed_until",
            models.DateTimeField(
                db_column="closed_until",
                help_text="A worker is sending, a mail has just gone, or a failed one is waiting to be tried again.",
            ),
        ),
        migrations.RenameField("mailbox", "closed_until", "claimed_until"),
        migrations.AddField(
            "mailbox",
            "claim",
            models.UUIDField(null=True, help_text="Token of the worker that holds it."),
        ),
        migrations.AlterField(
            "notice",
            "kind",
            models.CharField(max_length=40, help_text="Names a template in notifications/kinds/."),
        ),
    ]
