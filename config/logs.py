import logging
import re

SECRET_PATTERNS = [
    # Links that carry a token, such as invitations, children's cards and password resets.
    (
        re.compile(
            r"(/(?:invite|card|hand-over|key|confirm-email|unsubscribe|recover|first-run)[\w-]*(?:/|%2F))"
            r"[^\s'\"]+"
        ),
        r"\1[hidden]",
    ),
    # Query strings.
    (re.compile(r"(\s/[^\s?]*\?)\S+"), r"\1[hidden]"),
    # The name and password in a URL.
    (re.compile(r"(://)[^\s/]*@"), r"\1[hidden]@"),
    # PostgreSQL quotes whole rows and keys in its errors, seeds and password hashes included.
    (re.compile(r"(DETAIL:).*"), r"\1 [hidden]"),
]


class Formatter(logging.Formatter):
    """Keeps secrets out of the log, whichever library wrote the line."""

    def format(self, record: logging.LogRecord) -> str:
        if str(record.name).startswith("django.security."):
            record.exc_info = None  # No traceback: a refused request is not a bug, and anyone can send many.
        text = super().format(record)
        for pattern, replacement in SECRET_PATTERNS:
            text = pattern.sub(replacement, text)
        return text
