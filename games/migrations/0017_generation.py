from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0016_other_casual_reason"),
    ]

    operations = [
        migrations.AddField(
            model_name="siteclock",
            name="generation",
            field=models.CharField(default="", help_text="Changes when a backup is restored.", max_length=12),
        ),
        migrations.AddField(
            model_name="siteclock",
            name="storage_id",
            field=models.CharField(default="", help_text="Where that generation began.", max_length=100),
        ),
    ]
