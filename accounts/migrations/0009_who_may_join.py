from django.apps.registry import Apps
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor


def keep_closed(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    rows = apps.get_model("accounts", "SiteSettings").objects.using(schema_editor.connection.alias)
    rows.filter(signups_open=False).update(signups="closed")


def close_unless_open(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    rows = apps.get_model("accounts", "SiteSettings").objects.using(schema_editor.connection.alias)
    rows.exclude(signups="open").update(signups_open=False)


class Migration(migrations.Migration):
    dependencies = [("accounts", "0008_off_ladder")]

    operations = [
        migrations.AddField(
            model_name="sitesettings",
            name="signups",
            field=models.CharField(
                choices=[
                    ("open", "Anyone"),
                    ("invitation", "Only people who are invited"),
                    ("closed", "Nobody"),
                ],
                default="open",
                help_text="An invitation is the link of a table, a tournament or a group, or one that a moderator makes under Invitations.",
                max_length=10,
                verbose_name="who can sign up",
            ),
        ),
        migrations.RunPython(keep_closed, close_unless_open),
        migrations.RemoveField(model_name="sitesettings", name="signups_open"),
        migrations.AddField(
            model_name="sitesettings",
            name="private",
            field=models.BooleanField(
                default=False,
                help_text="People who are not logged in see no players, matches or other pages. Nobody can play as a guest, even in a match that has begun.",
                verbose_name="the site is private",
            ),
        ),
        migrations.AlterField(
            model_name="sitesettings",
            name="guests_enabled",
            field=models.BooleanField(
                default=True,
                help_text="Never on a private site.",
                verbose_name="visitors can play the computer, or accept an invitation, without signing up",
            ),
        ),
        migrations.AddConstraint(
            model_name="sitesettings",
            constraint=models.CheckConstraint(
                condition=models.Q(("private", True), ("signups", "open"), _negated=True),
                name="private_site_not_open",
                violation_error_message="A site is not private if anyone can sign up. Choose another answer to “Who can sign up”.",
            ),
        ),
    ]
