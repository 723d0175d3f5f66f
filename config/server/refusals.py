"""Errors sent before Django sees a request. The language is not yet known, so each has both."""

import json
from typing import NamedTuple


class EarlyResponse(NamedTuple):
    status: int
    code: str
    english: str
    french: str

    def render(self, path: str) -> tuple[list[tuple[bytes, bytes]], bytes]:
        """Headers and body: the API's error shape under /api/, and otherwise plain text."""
        if path.startswith("/api/"):
            error = {"code": self.code, "message": self.english, "params": {}}
            kind, text = b"application/json", json.dumps(error)
        else:
            kind, text = b"text/plain; charset=utf-8", f"{self.english}\n{self.french}\n"
        body = text.encode()
        headers = [(b"Content-Type", kind), (b"Content-Length", b"%d" % len(body))]
        return headers + [(b"Retry-After", b"10")] * (self.status in (429, 503)), body


TOO_LARGE = EarlyResponse(
    413, "too_large", "That is too large: the limit is 2 MB.", "C’est trop gros : la limite est de 2 Mo."
)
TOO_SLOW = EarlyResponse(
    408,
    "too_slow",
    "That took too long to arrive. Check your connection, and try again.",
    "L’envoi a pris trop de temps. Vérifiez votre connexion, puis réessayez.",
)
TOO_MANY_REQUESTS = EarlyResponse(
    429,
    "too_many_requests",
    "Too many requests from your address. Try again in a few seconds.",
    "Trop de requêtes depuis votre adresse. Réessayez dans quelques secondes.",
)
BUSY = EarlyResponse(
    503,
    "unavailable",
    "The site is too busy just now. Try again in a few seconds.",
    "Le site est surchargé. Réessayez dans quelques secondes.",
)
