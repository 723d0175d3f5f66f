"""What the operator sets in the admin. The tables were released under the app label `accounts`."""

from django.conf import settings
from django.db import models
from django.db.models import Q
from django.utils.translation import gettext_lazy as _


class SiteSettings(models.Model):
    """The operator's settings: one row, or none while they are all at their defaults."""

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    signups_open = models.BooleanField(_("sign-ups are open"), default=True)
    chat_enabled = models.BooleanField(_("players can chat"), default=True)
    guests_enabled = models.BooleanField(
        _("visitors can play the computer, or accept an invitation, without signing up"), default=True
    )
    staff_need_two_factor = models.BooleanField(
        _("staff must use two-factor authentication"),
        default=False,
        help_text=_("Staff who have not set it up are asked to, before they can use these pages."),
    )

    class Meta:
        app_label = "accounts"
        verbose_name = verbose_name_plural = _("site settings")
        constraints = [models.CheckConstraint(name="site_settings_once", condition=Q(id=1))]

    def __str__(self) -> str:
        return str(_("Site settings"))

    @classmethod
    def load(cls) -> "SiteSettings":
        return cls.objects.first() or cls()


class SitePage(models.Model):
    """The operator's own text for a page, in one language, in place of the built-in one."""

    class Slug(models.TextChoices):
        PRIVACY = "privacy", _("Privacy")
        TERMS = "terms", _("Terms")
        CONTACT = "contact", _("Contact")

    slug = models.CharField(_("page"), max_length=20, choices=Slug)
    language = models.CharField(_("language"), max_length=8, choices=settings.LANGUAGES)
    text = models.TextField(
        _("text"),
        max_length=50_000,
        blank=True,
        help_text=_(
            "Leave a blank line between paragraphs, and start a heading with #. "
            "Web and email addresses become links. Leave it empty to use the built-in text."
        ),
    )

    class Meta:
        app_label = "accounts"
        verbose_name = _("site page")
        verbose_name_plural = _("site pages")
        constraints = [models.UniqueConstraint(name="site_page_once", fields=["slug", "language"])]

    def __str__(self) -> str:
        return f"{self.get_slug_display()} ({self.get_language_display()})"
