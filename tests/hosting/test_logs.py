import logging

import pytest
from django.urls import reverse

from config.logs import Formatter

SECRET = "s3cr3t"


def logged(message):
    return Formatter().format(logging.makeLogRecord({"msg": message}))


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("invite", [SECRET]),
        ("first_run_link", [SECRET]),
        ("unsubscribe", [SECRET]),
        ("account_confirm_email", [SECRET]),
        ("account_reset_password_from_key", ["1", SECRET]),
    ],
)
def test_a_link_is_logged_without_its_token(name, arguments):
    path = reverse(name, args=arguments)

    line = logged(f"Internal Server Error: {path}")

    assert SECRET not in line
    assert path[:7] in line


@pytest.mark.parametrize(
    "message",
    [
        f"Forbidden: /accounts/signup/?next=/invite/{SECRET}/",
        f"Cannot reach redis://user:{SECRET}@127.0.0.1/0",
        f"violates check constraint\nDETAIL:  Failing row contains (1, {SECRET}).",
    ],
)
def test_other_secrets_are_hidden(message):
    assert SECRET not in logged(message)


def test_an_ordinary_line_is_left_alone():
    assert logged("Internal Server Error: /matches/12/act/") == "Internal Server Error: /matches/12/act/"
