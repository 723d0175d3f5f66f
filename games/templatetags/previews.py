"""The Open Graph tags from which chat apps make a link's preview. It must say no more than its page."""

from typing import Any

from django import template
from django.templatetags.static import static
from django.utils.translation import gettext as _

from accounts.models import User
from config.http.links import link_to_share
from config.models import SiteSettings
from games.models import Match, ending

register = template.Library()


@register.inclusion_tag("site/preview.html", takes_context=True)
def link_preview(context: template.RequestContext, title: str, text: str, game: str = "") -> dict[str, Any]:
    """The picture is the same for all of a game's links, so it shows no position and no name."""
    picture = link_to_share(context.request, static(f"previews/{game or 'site'}.jpg"))
    return {"site_name": SiteSettings.cached().name, "title": title, "text": text, "picture": picture}


@register.inclusion_tag("site/preview.html", takes_context=True)
def match_preview(context: template.RequestContext, match: Match) -> dict[str, Any]:
    """It names only public accounts in a public match. A typed name could be a child's."""
    game, end = match.catalog_game, ending.of(match)
    named = [seat.bot or (seat.user and seat.user.kind == User.Kind.PERSON) for seat in match.seating]
    if match.private or not all(named):
        return link_preview(context, game.title, match.get_status_display(), game.slug)
    title = _("%(game)s: %(players)s") % {"game": game.title, "players": ", ".join(match.names.values())}
    return link_preview(context, title, end.headline(None) if end else match.get_status_display(), game.slug)
