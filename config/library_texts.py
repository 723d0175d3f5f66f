"""Texts of Django and allauth that we translate ourselves. Our catalogue is consulted before theirs.

Their French is complete, but here it would name a thing differently from our pages, or give players a gender.
"""

from django.utils.translation import gettext_noop, ngettext_lazy

gettext_noop("Two-Factor Authentication")
gettext_noop("Authentication using an authenticator app is active.")
gettext_noop("Authenticator code")
gettext_noop("You are about to deactivate authenticator app based authentication. Are you sure?")
gettext_noop("You cannot add an email address to an account protected by two-factor authentication.")
gettext_noop("Recovery Codes")
gettext_noop("No recovery codes set up.")
ngettext_lazy(
    "There is %(unused_count)s out of %(total_count)s recovery codes available.",
    "There are %(unused_count)s out of %(total_count)s recovery codes available.",
)
gettext_noop("You are about to generate a new set of recovery codes for your account.")
gettext_noop("Are you sure?")
gettext_noop("A new set of recovery codes has been generated.")
gettext_noop("You cannot generate recovery codes without having two-factor authentication enabled.")
gettext_noop("Please reauthenticate to safeguard your account.")
gettext_noop("Alternative options")
gettext_noop("Be patient, you are sending too many requests.")
