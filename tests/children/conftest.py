import pytest

from tests.support.groups import cards_for, group_of


@pytest.fixture
def group(alice, bob):
    """Alice leads it."""
    return group_of(alice, bob)


@pytest.fixture
def cards(group):
    return cards_for(group, "Léa", "Tom")


@pytest.fixture
def lea(cards):
    return cards[0].child


@pytest.fixture
def tom(cards):
    return cards[1].child
