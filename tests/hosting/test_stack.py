import resource

from config.server.stack import call_in_large_block

CALLS = 100


def calls_at_every_depth(depth=300):
    for _ in range(CALLS):
        (lambda: None)()
    return calls_at_every_depth(depth - 1) if depth else "done"


def test_calls_deep_in_a_request_take_no_new_memory_from_the_system():
    """Otherwise, on Python 3.11, each call at the end of a block is a page fault."""
    before = resource.getrusage(resource.RUSAGE_THREAD).ru_minflt
    assert call_in_large_block(calls_at_every_depth) == "done"
    assert resource.getrusage(resource.RUSAGE_THREAD).ru_minflt - before < CALLS
