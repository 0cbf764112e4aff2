"""A game with a socket, written against the release. It overrides all that a `Topic` offers."""

from collections.abc import Mapping, Sequence
from typing import Any

from chalicelib.arenas.visit import Context, Visit
from chalicelib.errors import Refusal
from chalicelib.http.params import Name, Params, read
from chalicelib.http.replies import View, to_json
from chalicelib.http.routes import Access, Routes
from chalicelib.live.audience import Listener
from chalicelib.live.notices import Channel, Notice
from chalicelib.live.topic import Topic
from chalicelib.store.transaction import Transaction
from chalicelib.value import Value

routes = Routes("Chat")


class Line(Value, frozen=True):
    text: str


class Where(Params, frozen=True):
    room: Name


class Say(Where, frozen=True):
    text: Name


class Said(View, frozen=True):
    text: str


def slot(context: Context, room: str):
    return context.arena.shelf(f"chat/{room}", Line).slot()


def announce(context: Context, tx: Transaction, room: str, text: str) -> None:
    notice = Notice(Channel(context.arena.id, "chat", room), text.encode())
    tx.put(slot(context, room), Line(text), context.arena.expiry(tx.now), [notice])


@routes.add("POST /chat/{room}", Access.PLAYER)
def say(visit: Visit, params: Say) -> Said:
    """Say something to the room."""
    visit.db.transact(lambda tx: announce(visit, tx, params.room, params.text))
    return Said(params.text)


class ChatTopic(Topic[Context]):
    name = "chat"
    path = "/chat/{room}"
    greets = True

    def arrive(
        self, context: Context, tx: Transaction, values: Mapping[str, Any], listener: Listener
    ) -> str:
        room = read(Where, values).room
        if tx.get(slot(context, room)) is None:
            raise Refusal("nobody has spoken there", "not_found", 404)
        return room

    def greeting(self, context: Context, channel: str) -> list[str]:
        line = context.db.transact(lambda tx: tx.get(slot(context, channel)))
        return [to_json({"type": "last", "text": line.text})]

    def frames(self, context: Context, channel: str, bodies: Sequence[bytes]) -> list[str]:
        return [to_json({"type": "line", "text": body.decode()}) for body in bodies]

    def leave(self, context: Context, tx: Transaction, channel: str, listener: Listener) -> None:
        announce(context, tx, channel, "someone left")

    def nudge(self, context: Context, channel: str) -> None:
        context.db.transact(lambda tx: announce(context, tx, channel, "someone pinged"))

    def pong(self) -> str:
        return to_json({"type": "own pong"})

    def error(self, message: str) -> str:
        return to_json({"type": "own error", "message": message})


topics = [ChatTopic()]
