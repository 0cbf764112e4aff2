"""Fetches the pages of an arena's export."""

import json
import re
import time
import urllib.request
from collections.abc import Callable, Iterator
from http.client import HTTPException
from urllib.error import HTTPError

import click

_TRIES = 8


def arena_in(url: str) -> tuple[str, str, str | None]:
    """The arena's URL, its id, and the key if the address has one. It may be that of any page."""
    found = re.match(r"(https?://[^?#]*/arenas/([a-z0-9]+))(?:\.(\w+))?(?:[/?#]|$)", url)
    if found is None:
        raise click.ClickException("that is not an arena's address, which has /arenas/ID in it")
    # A host link has its key after the "#".
    return found[1], found[2], found[3] or url.partition("/host#")[2] or None


def pages(arena_url: str, key: str, sleep: Callable[[float], None] = time.sleep) -> Iterator[bytes]:
    query = ""
    while True:
        body, link = _fetch(f"{arena_url}/export{query}", key, sleep)
        yield body
        # Only the link's query is used, so the key goes to no address but the one that was given.
        following = re.search(r'(\?[^>]*)>; rel="next"', link)
        if following is None:
            return
        query = following[1]


def _fetch(url: str, key: str, sleep: Callable[[float], None]) -> tuple[bytes, str]:
    request = urllib.request.Request(url)  # noqa: S310
    request.add_unredirected_header("Authorization", f"Bearer {key}")
    for attempt in range(_TRIES):
        try:
            with urllib.request.urlopen(request, timeout=60) as reply:  # noqa: S310
                return reply.read(), reply.headers.get("Link", "")
        except HTTPError as error:
            failure = f"the server answered {error.code}: {_message(error)}"
            if error.code != 429 and error.code < 500:
                break
        except (OSError, HTTPException) as error:
            failure = f"the server cannot be reached: {error}"
        sleep(0.1 * 2**attempt)
    raise click.ClickException(failure)


def _message(error: HTTPError) -> str:
    try:
        with error:
            return str(json.load(error)["message"])
    except (ValueError, LookupError, TypeError, OSError):
        return error.reason
