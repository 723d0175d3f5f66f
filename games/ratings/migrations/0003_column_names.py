from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("ratings", "0002_claims"),
    ]

    operations = [
        migrations.AlterField(
            model_name="ladder",
            name="claim",
            field=models.CharField(blank=True, help_text="Token of the worker that holds it.", max_length=32),
        ),
        migrations.AlterField(
            model_name="ladder",
            name="claimed_until",
            field=models.DateTimeField(help_text="When the claim expires.", null=True),
        ),
    ]
