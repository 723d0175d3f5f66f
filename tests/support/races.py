import threading
from concurrent.futures import ThreadPoolExecutor

from django.db import connection


def race(*calls):
    """Run the calls at once, each on its own connection. Returns each one's result or exception.

    Needs `pytest.mark.django_db(transaction=True)`.
    """
    barrier = threading.Barrier(len(calls))

    def run(call):
        try:
            barrier.wait()
            return call()
        except Exception as error:
            return error
        finally:
            connection.close()

    with ThreadPoolExecutor(len(calls)) as pool:
        return list(pool.map(run, calls))
