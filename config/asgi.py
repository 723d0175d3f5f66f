import os

import django

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "config.settings")
django.setup(set_prefix=False)

# These import models, so Django has to be set up first.
from channels.routing import ProtocolTypeRouter, URLRouter  # noqa: E402
from channels.security.websocket import WebsocketDenier  # noqa: E402
from channels.sessions import CookieMiddleware  # noqa: E402
from django.urls import re_path  # noqa: E402

from config.server.handshakes import Handshakes  # noqa: E402
from config.server.limits import RequestLimits  # noqa: E402
from config.server.pages import ThreadPoolHandler  # noqa: E402
from games.live.consumers import websocket_urlpatterns  # noqa: E402
from games.live.origin import SameOrigin  # noqa: E402

router = URLRouter([*websocket_urlpatterns, re_path("", WebsocketDenier.as_asgi())])
sockets = Handshakes(SameOrigin(CookieMiddleware(router)))
application = RequestLimits(ProtocolTypeRouter({"http": ThreadPoolHandler(sockets), "websocket": sockets}))
