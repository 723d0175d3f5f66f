import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0012_groups"),
        ("tournaments", "0004_house_rules"),
    ]

    operations = [
        migrations.AddField(
            model_name="tournament",
            name="group",
            field=models.ForeignKey(
                blank=True,
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="tournaments",
                to="games.group",
            ),
        ),
    ]
