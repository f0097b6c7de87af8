"""Long work for a visitor, in the background: a few at a time, and only while someone waits."""

import time
from collections.abc import Callable, Hashable
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Generic, NamedTuple, TypeVar

T = TypeVar("T")

AT_ONCE = 2
PATIENCE_SECONDS = 3.0  # longer than a rerun, so that a click does not lose the work

_pool = ThreadPoolExecutor(AT_ONCE, thread_name_prefix="training")


class Progress(NamedTuple):
    share: float
    key: str  # of the text that describes it
    values: dict[str, object]


Report = Callable[[Progress], None]


class Abandoned(Exception):
    """The job was cancelled, or its visitor left."""


class Job(Generic[T]):
    """`work(report)` must report often. That call raises once nobody waits for the job."""

    def __init__(self, key: Hashable, work: Callable[[Report], T]) -> None:
        self.key, self.progress = key, Progress(0.0, "templates.queued", {})
        self._wanted_until = time.monotonic() + PATIENCE_SECONDS
        self.future = _pool.submit(self._run, work)

    def wait(self, seconds: float) -> bool:
        """Whether it has ended."""
        self._wanted_until = time.monotonic() + PATIENCE_SECONDS
        return bool(wait([self.future], seconds).done)

    def cancel(self) -> None:
        self._wanted_until = -1.0

    @property
    def abandoned(self) -> bool:
        return self.future.done() and self.future.result() is None

    def _run(self, work: Callable[[Report], T]) -> T | None:
        try:
            self._report(Progress(0.0, "templates.preparing", {}))
            return work(self._report)
        except Abandoned:
            return None

    def _report(self, progress: Progress) -> None:
        if time.monotonic() > self._wanted_until:
            raise Abandoned
        self.progress = progress
