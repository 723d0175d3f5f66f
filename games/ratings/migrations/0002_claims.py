from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("ratings", "0001_initial")]

    operations = [
        # The columns keep their names.
        migrations.AlterField(
            "ladder",
            "builder",
            models.CharField(
                max_length=32, blank=True, db_column="builder", help_text="Token of the worker that holds it."
            ),
        ),
        migrations.RenameField("ladder", "builder", "claim"),
        migrations.AlterField(
            "ladder",
            "lease_until",
            models.DateTimeField(null=True, db_column="lease_until", help_text="When the claim expires."),
        ),
        migrations.RenameField("ladder", "lease_until", "claimed_until"),
        migrations.AddField(
            "ladder",
            "failures",
            models.PositiveIntegerField(default=0, help_text="Failed rebuilds in a row."),
        ),
    ]
