"""Tags for pages that offer to sign up, or that an outsider of a private site can open."""

from typing import NamedTuple
from urllib.parse import urlencode

from django import template
from django.urls import reverse

from accounts import outsiders
from config.http.redirects import page_after_login
from config.models import SiteSettings
from config.refusals import Forbidden
from games.joining import signups

register = template.Library()


class Offer(NamedTuple):
    url: str = ""
    """Empty if this viewer cannot sign up from here."""
    instead: str = ""
    """Why not, and what to do."""
    invitation: str = ""


@register.simple_tag(takes_context=True)
def signup_offer(context: template.Context, next_address: str = "") -> Offer:
    """The only source of a link to the sign-up page. By default, it leads back to this page."""
    back = next_address or page_after_login(context["request"])
    try:
        invitation = signups.check(SiteSettings.cached(), back)
    except Forbidden as refusal:
        return Offer(instead=str(refusal))
    url = reverse("account_signup") + (f"?{urlencode({'next': back})}" if back else "")
    return Offer(url, invitation=invitation.text if invitation else "")


@register.simple_tag
def signup_mode() -> str:
    return SiteSettings.cached().signups


@register.simple_tag(takes_context=True)
def is_shut_out(context: template.Context) -> bool:
    """The error page has no request, and must not read the database."""
    user = getattr(context.get("request"), "user", None)
    return user is not None and outsiders.is_shut_out(user)
