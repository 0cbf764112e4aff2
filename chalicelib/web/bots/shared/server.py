"""How the Python bots call the server. `files.read` copies this into each of them."""

from __future__ import annotations

import json
import random
import sys
import time
from collections.abc import Callable, Iterator
from http.client import HTTPException
from typing import Any
from urllib.error import HTTPError
from urllib.parse import urlencode
from urllib.request import Request, urlopen


class Refused(Exception):
    """The server said no. `code` says why, such as "wrong_key"."""

    def __init__(self, reply: dict[str, Any]) -> None:
        super().__init__(reply["message"])
        self.reply, self.code = reply, reply.get("error")


class Server:
    def __init__(self, url: str) -> None:
        if not url.startswith(("http://", "https://")):
            sys.exit("The URL must start with http:// or https://")
        self.url, self.has_answered = url.rstrip("/"), False
        self.headers = {"Content-Type": "application/json"}
        self.last_notice, self.waiting_reason = "", ""

    def call(self, method: str, path: str, *, repeat: bool = True, **values: Any) -> Any:
        """Try until there is a reply. With repeat=False, give None if one may have been lost."""
        for wait in waits(0.2, 5):
            status, retry_after, reply = self._send(method, path, values)
            is_ours = isinstance(reply, dict) and "message" in reply
            if 200 <= status < 300 and reply is not None:
                return reply
            if status not in (0, 408, 429, 500, 502, 503, 504):
                raise Refused(reply if is_ours else {"message": "this is not a Parlour server"})
            if is_ours and status == 500 and reply.get("error") != "internal_server_error":
                raise Refused(reply)  # Critters refuses with 500
            if not self.has_answered and wait > 0.8:
                raise Refused({"message": "nothing answers at that address"})
            if is_ours and reply.get("error") == "slow_down":  # a run's ordinary pacing
                time.sleep(retry_after or wait)
                continue
            note(f"The server is busy or away ({status or 'no reply'}); waiting")
            time.sleep(max(retry_after, wait) + random.uniform(0, wait))  # not all at once
            if not repeat and status != 429:  # after a 429, nothing has happened
                return None

    def _send(self, method: str, path: str, values: dict[str, Any]) -> tuple[int, int, Any]:
        """The status (0 for no reply), the seconds in Retry-After, and the JSON."""
        values = {key: value for key, value in values.items() if value is not None}
        url, body = self.url + path, json.dumps(values).encode()
        if method == "GET":
            url, body = f"{url}?{urlencode(values)}", b""
        request = Request(url, body or None, self.headers, method=method)
        try:
            try:
                response = urlopen(request, timeout=15)
            except HTTPError as refusal:
                response = refusal
            with response:
                text = response.read()
        except (OSError, HTTPException):
            return 0, 0, None
        self.has_answered = True
        if (notice := response.headers.get("Parlour-Notice")) and notice != self.last_notice:
            self.last_notice = notice
            note(notice)
        retry_after = response.headers.get("Retry-After", "")
        try:
            reply = json.loads(text)
        except ValueError:
            reply = None
        return response.status, int(retry_after) if retry_after.isdigit() else 0, reply

    def me(self, field: str) -> Any:
        """A fact about the player whose personal URL this is, or None if it is nobody's."""
        try:
            return self.call("GET", "/me").get(field)
        except Refused as refusal:
            if refusal.code != "unauthorized":
                raise
            return None

    def log_in(self, name: str) -> str:
        login = self.call("POST", "/api/login", username=name)
        self.headers["Player-ID"] = login["playerID"]
        return str(login["name"])

    def say_waiting(self, reason: str) -> None:
        """Say it once, until `waiting_reason` is cleared."""
        if reason != self.waiting_reason:
            self.waiting_reason = reason
            note(reason)

    def say_what_is_awaited(self) -> None:
        self.say_waiting(f"Waiting for {self.me('waiting_for') or 'an opponent'}")


def is_time_to_ask(polls: int, wait: float) -> bool:
    """What a seat waits for can change, as when a tournament starts, so a bot keeps asking."""
    return wait > 0.3 and polls % 4 == 0


def waits(first: float, longest: float = 1) -> Iterator[float]:
    """Ever longer waits, because each request costs the server's owner something."""
    while True:
        yield first
        first = min(first * 1.5 + 0.01, longest)


def note(text: str) -> None:
    print(text, file=sys.stderr)


def launch(main: Callable[[], None]) -> None:
    try:
        main()
    except Refused as refusal:
        sys.exit(f"Stopped: {refusal}. Check your URL and options.")
    except KeyboardInterrupt:
        sys.exit(130)
