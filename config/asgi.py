import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)

# These import models, so Django has to be set up first.
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402
from channels.security.websocket import WebsocketDenier  # noqa: E402
from channels.sessions import CookieMiddleware  # noqa: E402
from django.urls import path, re_path  # noqa: E402

from config.server.handshakes import Handshakes  # noqa: E402
from config.server.limits import RequestLimits  # noqa: E402
from config.server.pages import ThreadPoolHandler  # noqa: E402
from games.live.consumers import PageConsumer  # noqa: E402
from games.live.origin import SameOrigin  # noqa: E402
from games.matches.moves_by_socket import MatchConsumer  # noqa: E402

router = URLRouter(
    [
        path("ws/", PageConsumer.as_asgi()),
        path("ws/lobby/", PageConsumer.as_asgi(), {"lobby": True}),
        path("ws/matches/<int:match_id>/", MatchConsumer.as_asgi()),
        re_path("", WebsocketDenier.as_asgi()),
    ]
)
sockets = Handshakes(SameOrigin(CookieMiddleware(router)))
pages = ThreadPoolHandler(sockets)
application = RequestLimits(ProtocolTypeRouter({"http": pages, "websocket": sockets}), pages.lanes.moves)
