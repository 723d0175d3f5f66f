from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0005_passkeys_and_device_links"),
        ("auth", "0012_alter_user_first_name_max_length"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="live_alerted_at",
            field=models.DateTimeField(blank=True, editable=False, null=True),
        ),
        migrations.AddField(
            model_name="user",
            name="live_alerts",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AlterField(
            model_name="sitesettings",
            name="guests_enabled",
            field=models.BooleanField(
                default=True,
                verbose_name="visitors can play the computer, or accept an invitation, without signing up",
            ),
        ),
        migrations.AddIndex(
            model_name="user",
            index=models.Index(
                condition=models.Q(("live_alerts", True)), fields=["id"], name="user_live_alerts"
            ),
        ),
    ]
