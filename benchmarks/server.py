"""`parlour serve` as a child process, on a free loopback port and with no data."""

import http.client
import json
import os
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

_START_SECONDS = 60


@dataclass(frozen=True)
class Served:
    url: str
    log: Path  # one JSON object a line
    pid: int

    def peak_mb(self) -> float:
        """The most memory that it has held. Only Linux tells it this way."""
        (kilobytes,) = re.findall(r"VmHWM:\s*(\d+)", Path(f"/proc/{self.pid}/status").read_text())
        return int(kilobytes) / 1024

    def cpu_seconds(self) -> float:
        """The processor time that it has used, again as Linux tells it."""
        user, system = Path(f"/proc/{self.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


class Client:
    """One connection, kept open."""

    def __init__(self, served: Served) -> None:
        self._connection = http.client.HTTPConnection(urlsplit(served.url).netloc)
        self.key = ""

    def send(self, method: str, path: str, **values: object) -> bytes:
        headers = {"Authorization": f"Bearer {self.key}"} if self.key else {}
        self._connection.request(method, path, json.dumps(values) if values else None, headers)
        response = self._connection.getresponse()
        body = response.read()
        if response.status >= 300:
            raise RuntimeError(f"{method} {path}: {body!r}")
        return body


@contextmanager
def serving(*options: str) -> Iterator[Served]:
    """The options are those of `parlour serve`."""
    environment = {k: v for k, v in os.environ.items() if not k.startswith("PARLOUR_")}
    with tempfile.TemporaryDirectory() as folder:
        data, log, banner = (Path(folder, name) for name in ("data", "log", "banner"))
        command = [sys.executable, "-m", "infra", "serve", "--port", "0", "--data", str(data)]
        with log.open("w") as out, banner.open("w") as err:
            process = subprocess.Popen(  # noqa: S603 (our own command)
                [*command, *options], env=environment, stdout=out, stderr=err
            )
        try:
            yield Served(_announced_url(process, banner), log, process.pid)
        finally:
            process.terminate()
            process.wait()


def fetch(method: str, url: str, key: str = "", **values: object) -> str:
    """The text of a reply, which must be a success. `values` go in the body."""
    parts = urlsplit(url)
    headers = {"Authorization": f"Bearer {key}"} if key else {}
    with closing(http.client.HTTPConnection(parts.netloc, timeout=60)) as connection:
        body = json.dumps(values) if values else None
        connection.request(method, f"{parts.path}?{parts.query}", body, headers)
        response = connection.getresponse()
        text = response.read().decode()
    if response.status >= 300:
        raise RuntimeError(f"{method} {url}: {response.status} {text}")
    return text


def call(method: str, url: str, key: str = "", **values: object) -> Any:
    return json.loads(fetch(method, url, key, **values))


def _announced_url(process: "subprocess.Popen[bytes]", banner: Path) -> str:
    give_up = time.monotonic() + _START_SECONDS
    while not (found := re.search(r"Parlour is at (\S+)\s", banner.read_text())):
        if process.poll() is not None or time.monotonic() > give_up:
            raise RuntimeError(f"the server did not start:\n{banner.read_text()}")
        time.sleep(0.05)
    return found[1]
