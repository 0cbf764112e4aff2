"""Lambda, the table's stream and API Gateway's sockets, around the real app."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from random import Random
from typing import Any, TypeVar
from unittest import mock

from moto.core.botocore_stubber import BotocoreStubber

import app as service
from chalicelib import log
from chalicelib.live.audience import Listener
from chalicelib.live.delivery import Delivery, Gone
from chalicelib.runtime import Runtime
from chalicelib.settings import Settings
from chalicelib.store.database import Database, RetryPolicy
from chalicelib.store.port import Store, StoreError
from infra.local.events import Event
from testkit.simulation.network import HandlerDied, Network
from testkit.simulation.report import Fault, Report
from testkit.simulation.scheduler import Scheduler
from testkit.simulation.table import Answer, Item, Table

T = TypeVar("T")
R = TypeVar("R")

Frame = dict[str, Any]

_POLL_SECONDS = 0.25


class Cloud:
    def __init__(self, store: Store, seed: int, report: Report) -> None:
        self.seed, self.report, self.random = seed, report, Random(seed)
        self.scheduler = Scheduler()
        self._table = Table()
        self.network = Network(self._table, self.scheduler, self.random, report)
        self.inboxes: dict[str, list[Frame]] = {}  # of the sockets that are open
        self._store = store
        self._warm: list[Runtime] = []
        self._settings = [Settings()]

    @contextmanager
    def hosting_the_app(self) -> Iterator[None]:
        def before_send(_stubber: BotocoreStubber, request: Any) -> Answer:
            with _own_runtime_afterwards():
                return self.network.send(request)

        patches: list[Any] = [
            mock.patch.object(BotocoreStubber, "process_request", before_send),
            mock.patch.dict(vars(service.app), runtime=self.new_runtime()),
            mock.patch.dict(vars(service.socket_router), sender=self),
            mock.patch.object(log.logger, "disabled", True),
            # Whatever else would sleep for real, or draw a number that the seed does not decide.
            mock.patch("chalicelib.live.router.Delivery", partial(Delivery, sleep=self._wait)),
            mock.patch("random.uniform", self.random.uniform),
            mock.patch("secrets.choice", self.random.choice),
        ]
        with ExitStack() as stack:
            for patch in patches:
                stack.enter_context(patch)
            stack.callback(self.scheduler.close)
            service.app.websocket_api.configure("localhost", "local")
            yield

    # Lambda

    def new_runtime(self) -> Runtime:
        now = self.scheduler.now
        db = Database(self._store, now, RetryPolicy(sleep=self._wait, timer=now))
        return Runtime(self.random.choice(self._settings), db, self.random)

    def redeploy(self, retentions: Sequence[int]) -> None:
        """From now on, each handler starts afresh with one of these retentions."""
        self._settings = [Settings(retention_days=days) for days in retentions]
        self._warm.clear()

    def invoke(self, handler: Callable[[Event, None], T], event: Event) -> T:
        """As on Lambda, handlers that overlap share no cache and no lock."""
        service.app.runtime = runtime = self._warm.pop() if self._warm else self.new_runtime()
        self.network.begin_invocation()
        result = handler(event, None)
        self._warm.append(runtime)
        return result

    def _wait(self, seconds: float) -> None:
        with _own_runtime_afterwards():
            self.scheduler.sleep(seconds)

    # The stream

    def feed_courier(self) -> None:
        """Until the faults stop. Several may run at once, as for several shards."""
        while self.network.is_faulty:
            self.scheduler.sleep(_POLL_SECONDS)
            if self._table.stream:
                self._offer(self._muddled_batch())

    def drain_stream(self) -> None:
        while batch := self._table.stream:
            self._table.stream = []
            self._offer(batch)

    def _muddled_batch(self) -> list[Item]:
        stream, random = self._table.stream, self.random
        if len(stream) > 1 and random.random() < 0.3:
            self.report.faults[Fault.REORDERED_BATCH] += 1
            stream.reverse()
        size = random.randint(1, len(stream))
        batch, stream[:] = stream[:size], stream[size:]
        if random.random() < 0.2:
            self.report.faults[Fault.REPEATED_BATCH] += 1
            self.scheduler.start(lambda: self._table.stream.extend(batch), random.uniform(0, 5))
        return batch

    def _offer(self, batch: list[Item]) -> None:
        event = {"Records": [{"dynamodb": {"NewImage": item}} for item in batch]}
        try:
            self.invoke(service.stream, event)
        except (HandlerDied, StoreError):
            self._table.stream[:0] = batch  # Lambda offers a failed batch again

    # The management API, as the app's sender

    def post(self, listener: Listener, frame: str) -> None:
        self._wait(self.random.expovariate(1 / 0.005))
        if listener.id not in self.inboxes:
            raise Gone
        self.inboxes[listener.id].append(json.loads(frame))

    def close(self, listener: Listener) -> None:
        if self.inboxes.pop(listener.id, None) is None:
            raise Gone

    def each(self, work: Callable[[T], R], items: Iterable[T]) -> list[R]:
        return list(map(work, items))


@contextmanager
def _own_runtime_afterwards() -> Iterator[None]:
    """The app has room for one runtime, and other handlers use it while this one waits."""
    runtime = service.app.runtime
    try:
        yield
    finally:
        service.app.runtime = runtime
