from django.apps import AppConfig
from django.contrib.admin import apps as admin_apps
from django.db.models.signals import post_migrate
from django.utils.translation import gettext_lazy as _


class ModerationConfig(AppConfig):
    name = "games.moderation"
    verbose_name = _("Moderation")

    def ready(self) -> None:
        from . import rights, triggers

        # After every migration rather than in one: permissions exist only then, and SQLite drops a
        # table's triggers whenever a migration rebuilds it.
        post_migrate.connect(rights.prepare_group, sender=self)
        post_migrate.connect(triggers.install, sender=self)


class AdminConfig(admin_apps.AdminConfig):
    """Django's admin app, with the moderators' site as its default."""

    default = False
    default_site = "games.moderation.site.AdminSite"
