from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("notifications", "0004_paired"),
    ]

    operations = [
        migrations.AlterField(
            model_name="mailbox",
            name="claimed_until",
            field=models.DateTimeField(
                help_text="A worker is sending, a mail has just gone, or a failed one is waiting to be tried again."
            ),
        ),
    ]
