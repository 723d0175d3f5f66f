import django.db.models.deletion
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("accounts", "0004_groups"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="Card",
            fields=[
                (
                    "user",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="card",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "code_hash",
                    models.CharField(help_text="Of the short code to type.", max_length=64, unique=True),
                ),
                (
                    "token_hash",
                    models.CharField(
                        help_text="Of the secret in the QR code's link.", max_length=64, unique=True
                    ),
                ),
                (
                    "warned_at",
                    models.DateTimeField(
                        help_text="When its leaders were told that it is unused.", null=True
                    ),
                ),
                (
                    "issued_by",
                    models.ForeignKey(
                        help_text="Who has seen this card.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "made_by",
                    models.ForeignKey(
                        help_text="Who made the account.",
                        null=True,
                        on_delete=django.db.models.deletion.SET_NULL,
                        related_name="+",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
            options={
                "default_permissions": (),
            },
        ),
    ]
