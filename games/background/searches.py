"""Search processes for code that also uses the database. `games.thinking` knows nothing of Django."""

from collections.abc import Callable

from config.database import release_connection
from games.thinking.messages import Progress
from games.thinking.processes import Arguments, Pool, Result


class SearchPool(Pool):
    """Its caller holds no database connection while it waits for the answer."""

    def run(
        self,
        function: Callable[[Progress, *Arguments], Result],
        *arguments: *Arguments,
        progress: Progress = lambda done: None,
    ) -> Result:
        def report_and_release(done: float) -> None:
            progress(done)
            release_connection()

        release_connection()
        return super().run(function, *arguments, progress=report_and_release)
