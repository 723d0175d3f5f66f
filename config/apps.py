from pathlib import Path

from django.contrib.admin import apps


class AdminConfig(apps.AdminConfig):
    if (Path(__file__).parent.parent / "games/moderation/site.py").exists():
        default_site = "games.moderation.site.AdminSite"
