"""The last step of a deploy: a move is played, and its frame must be heard on a real socket."""

import asyncio
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import Enum
from typing import Any

import aiohttp
import click

from chalicelib.arenas import hosting, keys
from chalicelib.arenas.record import ArenaRecord, Member
from chalicelib.store.database import Database
from infra.aws.stage import Problem

_ARENA_SECONDS = 3600


class Link(Enum):
    """The steps between a move and its frame, in the order in which they are tried."""

    REST = "from the REST API to its function"
    TABLE = "from the function to the table"
    CONNECT = "from the WebSocket API to its connect function"
    POST = "from the message function back to the socket"
    STREAM = "from the table's stream, through the courier, to the socket"


@dataclass(frozen=True)
class Patience:
    """In seconds. A new stage and new permissions take a while to reach every part of AWS."""

    links: float = 120
    stream: float = 600  # A new mapping takes minutes to start reading.
    answer: float = 25
    pause: float = 3


class _BadAnswer(Exception):
    pass


def play(
    url: str, db: Database, patience: Patience, stream_state: Callable[[], str] = lambda: "unknown"
) -> None:
    """Raises a `Problem` that names the first link that does not work."""
    first_failed: dict[Link, float] = {}
    with _own_arena(db) as (arena_id, key):
        while True:
            attempt = _Attempt(url, arena_id, key, patience.answer)
            try:
                return asyncio.run(attempt.run())
            except (_BadAnswer, aiohttp.ClientError, TimeoutError, ValueError) as error:
                link, cause = attempt.link, str(error) or "nothing came in time"
            allowed = patience.stream if link is Link.STREAM else patience.links
            if link not in first_failed and allowed:
                click.echo(f"Waiting up to {allowed:.0f} seconds for the link {link.value}")
            since = first_failed.setdefault(link, time.monotonic())
            if time.monotonic() - since >= allowed:
                state = f" The stream's mapping is {stream_state()}." if link is Link.STREAM else ""
                raise Problem(
                    f"the link {link.value} failed: {cause}.{state}\n"
                    "The functions' logs in CloudWatch may say why. Then deploy again."
                )
            time.sleep(patience.pause)


@contextmanager
def _own_arena(db: Database) -> Iterator[tuple[str, str]]:
    """An arena's id, and its player's key. No list shows it, and all its records soon expire.

    It is written straight to the table, so it needs no key and no setting can forbid it.
    """
    arena_id, key = keys.new_id(), keys.new_key()
    arena = ArenaRecord(
        name="Trial move",
        host_digest=keys.digest(keys.new_key()),
        days=1,
        ends=int(db.clock()) + _ARENA_SECONDS,
        turn_clock=60,
        fair=True,
        locked=True,
        max_players=1,
        members=(Member("Trial", keys.digest(key)),),
    )
    db.transact(lambda tx: hosting.save(tx, arena_id, arena, []))
    try:
        yield arena_id, key
    finally:
        db.transact(lambda tx: hosting.save(tx, arena_id, arena.but(deleted=True), []))


@dataclass
class _Attempt:
    url: str
    arena_id: str
    key: str
    seconds: float
    link: Link = Link.REST

    async def run(self) -> None:
        timeout = aiohttp.ClientTimeout(total=self.seconds)
        async with aiohttp.ClientSession(timeout=timeout, trust_env=True) as http:
            await self._call(http, "GET", "/health")

            self.link, api = Link.TABLE, f"/arenas/{self.arena_id}/api"
            words = [f"word {number}" for number in range(25)]
            game = await self._call(http, "POST", f"{api}/games", name="Trial", words=words)
            card = await self._call(http, "PUT", f"{api}/games/{game['gameID']}/players")

            self.link = Link.CONNECT
            async with http.ws_connect(game["socket"]) as socket:
                self.link = Link.POST
                await socket.send_str("ping")
                heard = await self._hear(socket, "pong")

                self.link = Link.STREAM
                if "state" not in heard:
                    await self._hear(socket, "state")

                self.link = Link.TABLE
                await self._call(http, "PUT", f"{api}/card/{card['cardID']}/0/mark")

                self.link = Link.STREAM
                await self._hear(socket, "cell")

    async def _call(self, http: aiohttp.ClientSession, method: str, path: str, **body: Any) -> Any:
        # Only the arena knows the key.
        headers = {"Player-ID": self.key} if self.arena_id in path else {}
        async with http.request(
            method, self.url + path, json=body or None, headers=headers
        ) as reply:
            if not reply.ok:
                text = await reply.text()
                raise _BadAnswer(f"{method} {reply.url} answered {reply.status} {text[:200]}")
            return await reply.json()

    async def _hear(self, socket: aiohttp.ClientWebSocketResponse, wanted: str) -> set[str]:
        """The types of the frames and updates that came, up to the one that is wanted."""
        heard: set[str] = set()
        async with asyncio.timeout(self.seconds):
            async for message in socket:
                if message.type is aiohttp.WSMsgType.TEXT:
                    frame = message.json()
                    heard |= {each.get("type") for each in (frame, *frame.get("updates", ()))}
                if wanted in heard:
                    return heard
        raise _BadAnswer("the socket was closed")
