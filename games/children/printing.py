"""The page of cards to print."""

from collections.abc import Sequence

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from config.http.links import link_to_share, qr_data_url
from games.models import Group

from .cards import Issued


def cards_page(request: HttpRequest, group: Group, cards: Sequence[Issued]) -> HttpResponse:
    """The reply to the form that made them, since a card's secrets are stored nowhere."""
    links = [link_to_share(request, card.path) for card in cards]
    context = {
        "group": group,
        "cards": [(card, link, qr_data_url(link)) for card, link in zip(cards, links, strict=True)],
        "address": link_to_share(request, reverse("card_code")).partition("://")[2].rstrip("/"),
    }
    return render(request, "children/cards.html", context)
