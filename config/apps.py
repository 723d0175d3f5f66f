from django.contrib.admin import apps


class AdminConfig(apps.AdminConfig):
    default_site = "games.moderation.site.AdminSite"
