"""Turns a batch of committed notices into frames, a channel at a time."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from itertools import groupby
from typing import Any, Generic, TypeVar

from chalicelib import log
from chalicelib.live import audience
from chalicelib.live.audience import Listener
from chalicelib.live.delivery import Parcel
from chalicelib.live.notices import Channel, Notice
from chalicelib.live.router import SocketRouter
from chalicelib.store import codec, stream
from chalicelib.store.port import Busy, NoReply, StoreError

C = TypeVar("C")


class Courier(Generic[C]):
    def __init__(self, socket_router: SocketRouter[C]) -> None:
        self._router = socket_router

    def read_stream(self, event: Mapping[str, Any]) -> None:
        self.deliver(stream.notices_in(event))

    def deliver(self, batch: Iterable[bytes]) -> None:
        """Raises only when the store was away, so that Lambda offers the batch again."""
        by_channel = self._grouped(batch)
        prepared = self._router.sender.each(self._prepare, by_channel.items())
        ready = {
            channel: parcels
            for channel, parcels in zip(by_channel, prepared, strict=True)
            if isinstance(parcels, list)
        }
        self._router.send([parcel for parcels in ready.values() for parcel in parcels])
        for channel, parcels in ready.items():
            greeted = {p.listener.id for p in parcels if p.listener.awaits_greeting}
            if greeted and channel.topic:
                mark = partial(audience.mark_greeted, channel=channel, ids=greeted)
                self._router.runtime.db.transact(mark)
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

    def _prepare(self, post: tuple[Channel, list[Notice]]) -> list[Parcel] | StoreError:
        channel, notices = post
        try:
            return self._parcels(channel, notices) if channel.topic else self._evictions(channel)
        except (Busy, NoReply) as error:
            return error
        except Exception as error:  # one channel's fault must not silence the others
            log.fault("courier", error, topic=channel.topic)
            return []

    def _parcels(self, channel: Channel, notices: Sequence[Notice]) -> list[Parcel]:
        board = self._router
        parcels = [Parcel(listener, []) for listener in self._listeners(channel)]
        context = board.auth.reopen(board.runtime, channel.arena) if parcels else None
        if context is None:
            return []
        topic = board.topics[channel.topic]
        # Whichever batch first finds a newcomer greets it, so that the state always comes first.
        if newcomers := [parcel for parcel in parcels if parcel.listener.awaits_greeting]:
            greeting = topic.greeting(context, channel.name)
            for parcel in newcomers:
                parcel.frames += greeting
        for (to, close), run in groupby(notices, lambda notice: (notice.to, notice.close)):
            addressed = [
                parcel
                for parcel in parcels
                if not parcel.then_close and (to is None or parcel.listener.id in to)
            ]
            if addressed:
                frames = topic.frames(context, channel.name, [notice.body for notice in run])
                for parcel in addressed:
                    parcel.frames += frames
                    parcel.then_close = close
        return [parcel for parcel in parcels if parcel.frames or parcel.then_close]

    def _evictions(self, withdrawal: Channel) -> list[Parcel]:
        board = self._router
        context = board.auth.reopen(board.runtime, withdrawal.arena, fresh=True)
        return [
            Parcel(listener, [], then_close=True)
            for channel in audience.channels_with_keys(board.runtime.db, withdrawal.arena)
            for listener in self._listeners(channel)
            if context is None or not board.auth.still_admits(context, listener)
        ]

    def _listeners(self, channel: Channel) -> list[Listener]:
        return self._router.runtime.db.transact(partial(audience.listeners, channel=channel))
