"""Greenlets that take turns, in the order of a clock that only they move."""

import heapq
import itertools
from collections.abc import Callable, Iterable
from functools import partial

from greenlet import getcurrent, greenlet  # type: ignore[import-untyped]

Work = Callable[[], object]


class Scheduler:
    """A task runs until it sleeps, waits for others or ends. So does the scheduler's creator."""

    def __init__(self) -> None:
        self._now = 1_800_000_000.0
        self._due: list[tuple[float, int, greenlet]] = []
        self._arrivals = itertools.count()
        self._dispatcher = greenlet(self._dispatch)

    def now(self) -> float:
        return self._now

    def sleep(self, seconds: float) -> None:
        self._book(getcurrent(), seconds)
        self._dispatcher.switch()

    def start(self, work: Work, after: float = 0) -> None:
        self._book(greenlet(work, parent=self._dispatcher), after)

    def together(self, works: Iterable[Work]) -> None:
        """Returns when all have ended. The first error among them is raised here."""
        unfinished, waiting = list(works), getcurrent()
        errors: list[Exception] = []

        def run(work: Work) -> None:
            try:
                work()
            except Exception as error:
                errors.append(error)
            unfinished.remove(work)
            if not unfinished:
                self._book(waiting, 0)

        for work in unfinished:
            self.start(partial(run, work))
        if unfinished:
            self._dispatcher.switch()
        if errors:
            raise errors[0]

    def close(self) -> None:
        """The dispatcher's frame would keep the scheduler, and all its tasks, for ever."""
        self._dispatcher.throw()

    def _book(self, task: greenlet, seconds: float) -> None:
        heapq.heappush(self._due, (self._now + seconds, next(self._arrivals), task))

    def _dispatch(self) -> None:
        while True:
            self._now, _, task = heapq.heappop(self._due)
            task.switch()
