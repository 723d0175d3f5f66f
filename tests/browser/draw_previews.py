"""Draws the pictures of link previews. Run it with pytest, by name, after a change to a board's look."""

from pathlib import Path

import games
from games import catalog
from games.fragments.templatetags.boards import game_picture

FOLDER = Path(games.__file__).parent / "static" / "previews"
# Some apps cut a square from the middle, so a game's board stands there.
PAGE = """<div class="felt" style="position: fixed; inset: -20px; display: flex; gap: 50px;
  align-items: center; justify-content: center; font: 700 62px var(--font-display)">{}</div>"""
BOARD = '<div style="width: {}px; box-shadow: 0 10px 40px #0008; line-height: 0">{}</div>'
WORD = '<div style="width: 250px; text-align: center">{}</div>'
LOGO = WORD.format('<img src="{}" width="130" height="130" style="margin: auto">')
"""In place of a name, which each site chooses."""


def test_draw(visit):
    page = visit("/lobby/", viewport={"width": 1200, "height": 630}, bypass_csp=True)
    logo = page.locator(".brand img").get_attribute("src")
    pictures = {"site": "".join(BOARD.format(520, game_picture(game)) for game in catalog.GAMES.values())}
    for slug, game in catalog.GAMES.items():
        pictures[slug] = WORD.format(game.title) + BOARD.format(560, game_picture(game)) + LOGO.format(logo)
    for name, parts in pictures.items():
        page.evaluate("html => document.body.innerHTML = html", PAGE.format(parts))
        assert len(page.screenshot(path=FOLDER / f"{name}.jpg", quality=80)) < 300_000  # WhatsApp's limit.
