from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0003_alerts"),
    ]

    operations = [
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
