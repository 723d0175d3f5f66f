"""The privacy, terms and contact pages: the operator's text, or ours until they write one."""

import re

from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from config.backups.automatic import KEPT_DAYS
from config.models import SitePage, SiteSettings

BUILT_IN = {
    "privacy": [
        _("This site keeps only what it needs to run your matches. It has no adverts and no trackers."),
        _("# What we keep"),
        _(
            "Your player name, a scrambled form of your password, your settings, and your email address "
            "if you give one. Your matches, ratings, chat messages and reports, and what moderators decided."
        ),
        _("If you use passkeys, their public keys. Your fingerprint or face never leaves your device."),
        _("Your progress in lessons and puzzles, and the names that you type for a match on one device."),
        _(
            "If you accept an invitation as a guest, we keep the name that you type, and show it in your "
            "matches, until 30 days after the last of them."
        ),
        _(
            "We record which of your moves were sent with an API token. Moderators see that, and so do "
            "the players of that match once it is over."
        ),
        _(
            "To find cheats, some rated matches are compared with the computer’s moves. We keep how often "
            "you agreed with it and how long you took. Only moderators can act on that, and no other player "
            "sees it."
        ),
        _("# Who sees it"),
        _(
            "Anyone who can open this site sees your name, your ratings and your public matches. Private "
            "matches and chat are seen by their players and by moderators. Other players never see your "
            "email address."
        ),
        _("# Alerts and notes"),
        _(
            "If you turn alerts on, we keep the address of each device or webhook. Alerts name your game and "
            "your opponents, and go through your browser's push service, encrypted, or to the service that "
            "you chose. A device that is logged out gets none, and is forgotten 180 days after its last "
            "alert. Your notes on matches are shown to nobody else."
        ),
        _("# Cookies"),
        _(
            "Cookies keep you logged in, protect forms, and remember your language, theme and time zone. "
            "Your network address is used for a short time to limit floods of requests."
        ),
        _(
            "Your browser keeps what you were writing for a week, or until you log out, "
            "so that it is not lost."
        ),
        _("# Leaving"),
        _(
            "In your settings you can download your data or delete your account. Deleting removes your name, "
            "address and chat. Your matches stay, without your name, because other people played them too."
        ),
        _("Your name can stay in what others wrote about someone else."),
    ],
    "terms": [
        _("Playing here is free. By playing, you agree to these few rules."),
        _("# Play fair"),
        _(
            "Use one account. In rated matches, choose your moves yourself, "
            "and never lose on purpose to change someone's rating."
        ),
        _("Programs are welcome. A program plays on an account of its own, which you must declare as a bot."),
        _("# Be kind"),
        _(
            "Children play here. Keep names and chat friendly, and never ask for or share personal details. "
            "If you are a child, ask a parent before you sign up."
        ),
        _("# Moderators"),
        _(
            "Moderators can hide messages, void matches, and mute or suspend players who break these rules. "
            "The site is offered as it is, and may change or close."
        ),
        _("# The games"),
        _("This site is unofficial. Otrixx and DiTiC belong to their authors and publishers."),
    ],
    "contact": [
        _("The people who run this site have not yet written how to reach them."),
        _("To tell the moderators about a match, a player or a message, use the Report link beside it."),
    ],
}

ABOUT_GROUPS = [
    _("# Groups and children"),
    _(
        "A group’s members see one another’s names, matches in the group, and results against one another. "
        "We keep the group’s name, its note, and when each member joined and left."
    ),
    _(
        "About a child’s account we keep the first name that a leader typed, a scrambled form of their card, "
        "their settings and the day of their last visit, and their lessons, puzzles, matches, notes, chat "
        "messages, notices and reports. We ask for no family name, age, email address or password."
    ),
    _(
        "Only the members of a child’s groups and the site’s moderators see the child. Someone who leaves a "
        "group keeps the matches that they played in it, with the players’ names. Leaders can read the chat "
        "of their group’s matches with a child. The leaders who look after an account can rename it, "
        "download all of it, hand it over or delete it."
    ),
    _(
        "A child’s account is kept until a leader deletes it or closes its group. After a year without use, "
        "its leaders are told, and 60 days later it is deleted. Its matches stay, without the name. "
        "A first name can stay in what others typed."
    ),
]
"""Is on the privacy page whoever wrote the rest, since it says what the software does."""


def about_backups() -> str:
    """Like `ABOUT_GROUPS`, it is on the privacy page whoever wrote the rest."""
    kept = gettext(
        "The site deletes each of its automatic backups after %(days)d days. "
        "What you delete can stay in them until then."
    ) % {"days": KEPT_DAYS}
    longer = gettext(
        "If no new backup can be made, the last one is kept until one can. "
        "The people who run the site can also keep copies of their own."
    )
    return "\n\n".join([gettext("# Backups"), f"{kept} {longer}"])


def built_in(slug: str) -> str:
    paragraphs = list(map(str, BUILT_IN[slug]))
    if slug == SitePage.Slug.CONTACT and (contact := SiteSettings.cached().contact):
        paragraphs[0] = _("To reach the people who run this site: %(contact)s") % {"contact": contact}
    return "\n\n".join(paragraphs)


def text_of(slug: str, language: str) -> tuple[str, str]:
    """The text and its language. The operator's text in any language is preferred to the built-in one."""
    written = dict(SitePage.objects.filter(slug=slug).exclude(text="").values_list("language", "text"))
    if not written:
        return built_in(slug), language
    language = language if language in written else min(written)
    return written[language], language


def parts(text: str) -> list[tuple[bool, str]]:
    """Split a text into (is_heading, text) pairs."""
    pieces = re.split(r"^(#.*)$|\n\s*\n", text.replace("\r\n", "\n"), flags=re.MULTILINE)
    return [
        (piece.startswith("#"), piece.lstrip("#").strip())
        for piece in pieces
        if piece and piece.strip("# \n")
    ]
