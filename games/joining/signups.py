"""Who may sign up. The pages that offer it and the server's refusal both ask here."""

from django.utils.translation import gettext as _

from config.models import SiteSettings
from config.refusals import Forbidden

from . import invitations, signup_links


def check(site: SiteSettings, next_address: str) -> invitations.Invitation | None:
    """Raises `Forbidden`, with what to do instead. Returns the invitation, where one is needed."""
    if site.signups == SiteSettings.Signups.OPEN:
        return None
    if site.signups == SiteSettings.Signups.CLOSED:
        raise Forbidden("signups_closed", _("This site is not taking new players at the moment."))
    invitation = invitations.find(next_address)
    if invitation is None:
        message = _("New players need an invitation. Ask someone who plays here for a link, and open it.")
        raise Forbidden("invitation_needed", message)
    return invitation


def admit(next_address: str) -> None:
    """Call it in the transaction that makes the account, so that a failed sign-up uses nothing up."""
    invitation = check(SiteSettings.load(), next_address)
    if invitation and invitation.link and not signup_links.use(invitation.link):
        raise invitations.not_working()
