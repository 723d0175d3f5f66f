"""What the operator sets in the admin. The tables were released under the app label `accounts`."""

import re
import unicodedata
from typing import Any, ClassVar

from django.conf import settings
from django.core.cache import cache
from django.core.exceptions import ValidationError
from django.db import models, transaction
from django.db.models import Q
from django.utils.translation import gettext_lazy as _
from django.utils.translation import pgettext_lazy

CACHE_KEY, CACHE_SECONDS = "site-settings", 10
DEFAULT_NAME = "Tessera"
CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
"""Control characters, and the marks that reverse the text after them."""


class SiteSettings(models.Model):
    """The operator's settings: one row, or none while they are all at their defaults."""

    class Signups(models.TextChoices):
        OPEN = "open", _("Anyone")
        INVITATION = "invitation", _("Only people who are invited")
        CLOSED = "closed", pgettext_lazy("who can sign up", "Nobody")

    _last_read: ClassVar[dict[str, Any]] = {}

    id = models.PositiveSmallIntegerField(primary_key=True, default=1, editable=False)
    name = models.CharField(
        _("site’s name"),
        max_length=40,
        default=DEFAULT_NAME,
        help_text=_("Shown on every page, and in mail and alerts. A short one fits best on a phone."),
    )
    language = models.CharField(
        _("site’s language"),
        max_length=8,
        choices=settings.LANGUAGES,
        default=settings.LANGUAGE_CODE,
        help_text=_("Used when we do not know someone’s language, or do not have it."),
    )
    contact = models.CharField(
        _("how to reach you"),
        max_length=200,
        blank=True,
        default="",
        help_text=_("Such as an email address. Anyone can read it on the Contact page."),
    )
    signups = models.CharField(
        _("who can sign up"),
        max_length=10,
        choices=Signups,
        default=Signups.OPEN,
        help_text=_(
            "An invitation is the link of a table, a tournament or a group, "
            "or one that a moderator makes under Invitations."
        ),
    )
    private = models.BooleanField(
        _("the site is private"),
        default=False,
        help_text=_(
            "People who are not logged in see no players, matches or other pages. "
            "Nobody can play as a guest, even in a match that has begun."
        ),
    )
    chat_enabled = models.BooleanField(_("players can chat"), default=True)
    guests_enabled = models.BooleanField(
        _("visitors can play the computer, or accept an invitation, without signing up"),
        default=True,
        help_text=_("Never on a private site."),
    )
    staff_need_two_factor = models.BooleanField(
        _("staff must use two-factor authentication"),
        default=False,
        help_text=_("Staff who have not set it up are asked to, before they can use these pages."),
    )

    class Meta:
        app_label = "accounts"
        verbose_name = verbose_name_plural = _("site settings")
        constraints = [
            models.CheckConstraint(name="site_settings_once", condition=Q(id=1)),
            models.CheckConstraint(
                name="private_site_not_open",
                condition=~Q(private=True, signups="open"),
                violation_error_message=_(
                    "A site is not private if anyone can sign up. Choose another answer to “Who can sign up”."
                ),
            ),
        ]

    def __str__(self) -> str:
        return str(_("Site settings"))

    def save(self, *args: Any, **kwargs: Any) -> None:
        super().save(*args, **kwargs)
        cache.delete(CACHE_KEY)
        # A page may cache the old row until then.
        transaction.on_commit(lambda: cache.delete(CACHE_KEY))

    def clean(self) -> None:
        self.name, self.contact = _one_line(self.name), _one_line(self.contact)
        if all(unicodedata.category(character) in ("Cf", "Mn", "Zs") for character in self.name):
            raise ValidationError({"name": _("Give the site a name that can be seen.")})
        if "=?" in self.name:  # In a mail header, it starts an encoded text.
            raise ValidationError({"name": _("Mail programs would misread the signs =? in a name.")})

    @classmethod
    def load(cls) -> "SiteSettings":
        return cls.objects.first() or cls()

    @classmethod
    def cached(cls) -> "SiteSettings":
        """For what every visitor's request reads. Whatever writes must decide by `load`."""
        values = cache.get(CACHE_KEY)
        if values is None:
            values = cls.objects.values().first() or {}
            cache.set(CACHE_KEY, values, CACHE_SECONDS)
        cls._last_read = values
        return cls(**values)

    @classmethod
    def last_read(cls) -> "SiteSettings":
        """What `cached` last gave in this process. It needs neither the database nor Redis."""
        return cls(**cls._last_read)

    @property
    def takes_guests(self) -> bool:
        return self.guests_enabled and not self.private


def _one_line(text: str) -> str:
    return CONTROL.sub("", " ".join(text.split())).strip()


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
