from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0009_who_may_join"),
    ]

    operations = [
        migrations.AddField(
            model_name="sitesettings",
            name="contact",
            field=models.CharField(
                blank=True,
                default="",
                help_text="Such as an email address. Anyone can read it on the Contact page.",
                max_length=200,
                verbose_name="how to reach you",
            ),
        ),
        migrations.AddField(
            model_name="sitesettings",
            name="language",
            field=models.CharField(
                choices=[("en", "English"), ("fr", "Français")],
                default="en",
                help_text="Used when we do not know someone’s language, or do not have it.",
                max_length=8,
                verbose_name="site’s language",
            ),
        ),
        migrations.AddField(
            model_name="sitesettings",
            name="name",
            field=models.CharField(
                default="Tessera",
                help_text="Shown on every page, and in mail and alerts. A short one fits best on a phone.",
                max_length=40,
                verbose_name="site’s name",
            ),
        ),
        migrations.CreateModel(
            name="FirstAdminLink",
            fields=[
                (
                    "id",
                    models.PositiveSmallIntegerField(
                        default=1, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("nonce", models.CharField(max_length=64)),
            ],
            options={
                "default_permissions": (),
                "constraints": [
                    models.CheckConstraint(condition=models.Q(("id", 1)), name="first_admin_link_once")
                ],
            },
        ),
    ]
