from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0007_series_and_old_results")]

    operations = [migrations.RemoveField("tournament", "repeat")]
