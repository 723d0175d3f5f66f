from django import template
from django.template import Context

from accounts import passkeys, webauthn
from accounts.models import User

register = template.Library()


@register.simple_tag(takes_context=True)
def passkey_host(context: Context) -> str:
    """The host name on which passkeys work. Empty if this site cannot have them."""
    request = context["request"]
    return webauthn.relying_party_id(request) if webauthn.is_available(request) else ""


@register.filter
def has_passkeys(user: User) -> bool:
    return passkeys.of(user).exists()
