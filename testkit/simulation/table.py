"""The far end of the wire: moto, which judges every condition and transaction."""

import json
from collections.abc import Callable
from typing import Any

from moto.core.botocore_stubber import BotocoreStubber

Answer = tuple[int, dict[str, str], Any]  # status, headers, body
Item = dict[str, Any]


class Table:
    """It starts empty. Gets are answered from a copy, as moto would double the running time."""

    def __init__(self) -> None:
        self._moto: Callable[[Any], Any] = BotocoreStubber().process_request
        self._items: dict[tuple[str, str], Item] = {}
        self.stream: list[Item] = []  # written items that carry notices, oldest first

    def answer(self, request: Any) -> Answer:
        body = json.loads(request.body)
        if action(request) == "GetItem":
            item = self._items.get(_key(body["Key"]))
            return 200, {}, json.dumps({"Item": item} if item else {})
        answer: Answer = self._moto(request)
        if answer[0] == 200 and action(request) != "Query":
            for entry in body.get("TransactItems", [{"only": body}]):
                if "ConditionCheck" not in entry:
                    self._note(*entry.values())
        return answer

    def _note(self, write: dict[str, Any]) -> None:
        if item := write.get("Item"):
            self._items[_key(item)] = item
            if "n" in item:
                self.stream.append(item)
        else:
            self._items.pop(_key(write["Key"]), None)


def action(request: Any) -> str:
    target: bytes = request.headers["X-Amz-Target"]
    return target.decode().rpartition(".")[2]


def _key(item: Item) -> tuple[str, str]:
    return item["pk"]["S"], item["sk"]["S"]
