from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("ratings", "0003_column_names"),
    ]

    operations = [
        migrations.AlterField(
            model_name="standing",
            name="shelf",
            field=models.CharField(
                choices=[
                    ("active", "Active"),
                    ("idle", "Idle"),
                    ("active_bot", "Active Bot"),
                    ("idle_bot", "Idle Bot"),
                    ("hidden", "Hidden"),
                ],
                help_text="Where the ladder's census counts it.",
                max_length=10,
            ),
        ),
    ]
