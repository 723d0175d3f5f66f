from django.apps import AppConfig
from django.db.models.signals import post_save


class NotificationsConfig(AppConfig):
    name = "games.notifications"

    def ready(self) -> None:
        from accounts.models import Block

        from . import inbox

        post_save.connect(inbox.forget_challenges, sender=Block)
