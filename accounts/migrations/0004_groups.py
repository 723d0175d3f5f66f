from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0003_alerts"),
    ]

    operations = [
        migrations.AddField(
            model_name="user",
            name="known_in",
            field=models.JSONField(blank=True, db_default=[], default=list, editable=False),
        ),
        migrations.AlterField(
            model_name="user",
            name="kind",
            field=models.CharField(
                choices=[
                    ("person", "Player"),
                    ("guest", "Guest"),
                    ("child", "Private account"),
                    ("deleted", "Deleted account"),
                ],
                default="person",
                max_length=10,
            ),
        ),
    ]
