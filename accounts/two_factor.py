"""Second factors, and the operator's rule that staff must have one."""

from allauth.mfa.models import Authenticator
from allauth.mfa.utils import is_mfa_enabled
from django.contrib.auth.models import AnonymousUser
from django.db.models import QuerySet

from config.models import SiteSettings

from .models import User


def factors_of(user: User) -> QuerySet[Authenticator]:
    """Their authenticator app and recovery codes. allauth keeps passkeys in the same table."""
    return Authenticator.objects.filter(user=user).exclude(type=Authenticator.Type.WEBAUTHN)


def setup_required(staff: User | AnonymousUser) -> bool:
    return SiteSettings.load().staff_need_two_factor and not is_mfa_enabled(staff)


def has_perm(user: User | AnonymousUser, permission: str) -> bool:
    """`user.has_perm`, plus the two-factor rule. For pages outside the admin, which checks it itself."""
    return user.has_perm(permission) and not setup_required(user)
