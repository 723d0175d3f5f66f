from django.apps import AppConfig
from django.contrib.admin import apps as admin_apps
from django.utils.translation import gettext_lazy as _


class ModerationConfig(AppConfig):
    name = "games.moderation"
    verbose_name = _("Moderation")


class AdminConfig(admin_apps.AdminConfig):
    """Django's admin app, with the moderators' site as its default."""

    default = False
    default_site = "games.moderation.site.AdminSite"
