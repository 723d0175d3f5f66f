"""The operator's rule that staff must have a second factor."""

from allauth.mfa.utils import is_mfa_enabled
from django.contrib.auth.models import AnonymousUser

from config.models import SiteSettings

from .models import User


def is_owed_by(staff: User | AnonymousUser) -> bool:
    return SiteSettings.load().staff_need_two_factor and not is_mfa_enabled(staff)


def grants(user: User | AnonymousUser, permission: str) -> bool:
    """`has_perm` for pages outside the admin, which its guard does not cover."""
    return user.has_perm(permission) and not is_owed_by(user)
