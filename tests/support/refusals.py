from contextlib import contextmanager

import pytest

from config.refusals import Refusal
from games.models import Match, Seat


def _stored():
    return list(Match.objects.order_by("pk").values()), list(Seat.objects.order_by("pk").values())


@contextmanager
def refused(code):
    """The block is refused with this code, and leaves every match and seat as it was."""
    before = _stored()
    with pytest.raises(Refusal) as caught:
        yield caught
    assert caught.value.code == code
    assert _stored() == before


def has_code(code):
    """For `pytest.raises(check=...)`."""
    return lambda refusal: refusal.code == code
