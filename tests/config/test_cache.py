import pytest
import time_machine

from config import cache as backends


@pytest.fixture
def memory():
    cache = backends.MemoryCache("test", {})
    yield cache
    cache.clear()


def test_expired_values_are_freed_although_nobody_asks_for_them(memory):
    with time_machine.travel(0, tick=False) as traveller:
        for revision in range(100):
            memory.set(f"standings:{revision}", "x" * 1000, 10)
            traveller.shift(3)
    assert len(memory._cache) == 4


def test_past_its_size_it_drops_pages_and_keeps_counters(memory, monkeypatch):
    monkeypatch.setattr(backends, "MAX_BYTES", 10_000)
    with time_machine.travel(0, tick=False) as traveller:
        memory.set("wrong-passwords", 9, 3600)
        for number in range(50):
            memory.set(f"page:{number}", "x" * 1000, 3600)
            traveller.shift(backends.CLEAN_UP_SECONDS)
        assert sum(map(len, memory._cache.values())) < 12_000
        assert memory.get("wrong-passwords") == 9
