"""Turns a batch of committed notices into frames, a channel at a time."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import groupby, islice
from typing import Any, Generic, TypeVar

from chalicelib import log
from chalicelib.live import audience
from chalicelib.live.audience import Listener
from chalicelib.live.delivery import Outbox
from chalicelib.live.notices import Channel, Notice
from chalicelib.live.router import SocketRouter
from chalicelib.store import codec, stream
from chalicelib.store.port import Busy, NoReply, StoreError

C = TypeVar("C")

# With more newcomers than this in a batch, one query is quicker than a read for each.
_MOST_SINGLE_READS = 16
# These bound the work for a withdrawn key. A socket that is not reached is closed at its next
# ping, or in place of its next frame.
MOST_CHANNELS_CHECKED = 200
_MOST_SOCKETS_CLOSED = 1000


class Courier(Generic[C]):
    def __init__(self, socket_router: SocketRouter[C]) -> None:
        self._router = socket_router

    def read_stream(self, event: Mapping[str, Any]) -> None:
        self.deliver(stream.notices_in(event))

    def deliver(self, batch: Iterable[bytes]) -> None:
        """Raises only when the store was unavailable, so that Lambda offers the batch again."""
        by_channel = self._grouped(batch)
        prepared = self._router.sender.each(self._prepare, by_channel.items())
        ready = {
            channel: outboxes
            for channel, outboxes in zip(by_channel, prepared, strict=True)
            if isinstance(outboxes, list)
        }
        self._router.send([outbox for outboxes in ready.values() for outbox in outboxes])
        self._mark_greeted(ready)
        for outcome in prepared:
            if isinstance(outcome, StoreError):
                raise outcome

    def _grouped(self, batch: Iterable[bytes]) -> dict[Channel, list[Notice]]:
        by_channel: dict[Channel, list[Notice]] = defaultdict(list)
        for stored in batch:
            try:
                for notice in codec.decode(stored, list[Notice]):
                    by_channel[notice.channel].append(notice)
            except codec.Unreadable as error:
                log.fault("courier", error)
        return by_channel

    def _prepare(self, entry: tuple[Channel, list[Notice]]) -> list[Outbox] | StoreError:
        channel, notices = entry
        try:
            if not channel.topic:  # Only `keys_withdrawn` makes a notice without a topic.
                return self._after_withdrawal(channel.arena, notices)
            return self._outboxes(channel, notices)
        except (Busy, NoReply) as error:
            return error
        except Exception as error:  # One channel's fault must not silence the others.
            log.fault("courier", error, topic=channel.topic)
            return []

    def _outboxes(self, channel: Channel, notices: Sequence[Notice]) -> list[Outbox]:
        router = self._router
        listeners = self._recipients(channel, notices)
        if not listeners:
            return []
        context = router.auth.context_for(router.runtime, channel.arena)
        outboxes = [Outbox(one, [], self._must_close(context, one)) for one in listeners]
        if context is not None:
            self._add_frames(context, channel, notices, outboxes)
        return [outbox for outbox in outboxes if outbox.frames or outbox.then_close]

    def _recipients(self, channel: Channel, notices: Sequence[Notice]) -> list[Listener]:
        """A batch that only asks for greetings does not need the rest of the audience."""
        db, groups = self._router.runtime.db, sorted({notice.greet for notice in notices})
        if all(groups) and len(groups) <= _MOST_SINGLE_READS:
            return audience.listeners_in(db, channel, groups)
        return audience.listeners(db, channel)

    def _add_frames(
        self, context: C, channel: Channel, notices: Sequence[Notice], outboxes: list[Outbox]
    ) -> None:
        topic = self._router.topics[channel.topic]
        # Whichever batch first finds a newcomer greets it, so that the state always comes first.
        if newcomers := [o for o in outboxes if o.listener.awaits_greeting and not o.then_close]:
            greeting = topic.greeting(context, channel.name)
            for outbox in newcomers:
                outbox.frames += greeting
        for (to, close), alike in groupby(notices, lambda notice: (notice.to, notice.close)):
            addressed = [
                outbox
                for outbox in outboxes
                if not outbox.then_close and (to is None or outbox.listener.id in to)
            ]
            if addressed:
                frames = topic.frames(context, channel.name, [notice.body for notice in alike])
                for outbox in addressed:
                    outbox.frames += frames
                    outbox.then_close = close

    def _mark_greeted(self, sent: Mapping[Channel, list[Outbox]]) -> None:
        greeted: dict[tuple[Channel, str], set[str]] = defaultdict(set)
        for channel, outboxes in sent.items():
            for outbox in outboxes:
                if outbox.listener.awaits_greeting and not outbox.then_close:
                    greeted[channel, outbox.listener.group].add(outbox.listener.id)
        operations = [
            partial(audience.mark_greeted, channel=channel, group=group, ids=ids)
            for (channel, group), ids in greeted.items()
        ]
        self._router.sender.each(self._router.runtime.db.transact, operations)

    def _after_withdrawal(self, arena: str, notices: Sequence[Notice]) -> list[Outbox]:
        runtime = self._router.runtime
        context = self._router.auth.context_for(runtime, arena, fresh=True)
        channels = audience.private_channels(runtime.db, arena, MOST_CHANNELS_CHECKED)
        if context is not None and (removed := {n.body.decode() for n in notices if n.body}):
            for channel in channels:
                self._router.topics[channel.topic].players_removed(context, channel.name, removed)
        closures = (
            Outbox(listener, [], then_close=True)
            for channel in channels
            for listener in audience.listeners(runtime.db, channel)
            if self._must_close(context, listener)
        )
        return list(islice(closures, _MOST_SOCKETS_CLOSED))

    def _must_close(self, context: C | None, listener: Listener) -> bool:
        return context is None or not self._router.auth.still_admits(context, listener)
