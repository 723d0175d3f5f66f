import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("tournaments", "0003_text_with_names"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="tournament",
            name="faces",
            field=models.CharField(blank=True, help_text="Of a player's own dice.", max_length=80),
        ),
        migrations.AddField(
            model_name="tournament",
            name="goal",
            field=models.PositiveSmallIntegerField(blank=True, help_text="Of a short match.", null=True),
        ),
        migrations.AlterField(
            model_name="tournament",
            name="organiser",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.PROTECT,
                related_name="organised_tournaments",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
    ]
