"""A proxy for one browser, which cuts, delays and silently drops what passes through it."""

import re
import select
import socket
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from socketserver import StreamRequestHandler, ThreadingTCPServer
from urllib.parse import urlsplit

_LONGEST_WAIT = 120


@dataclass
class Fault:
    kind: str
    pattern: str
    times: int | None
    met: int = 0
    released: threading.Event = field(default_factory=threading.Event)

    def release(self):
        self.released.set()

    def meets(self, request):
        is_spent = self.released.is_set() or self.met == self.times
        return not is_spent and re.match(self.pattern, request) is not None


class Network(ThreadingTCPServer):
    """A pattern matches the start of "METHOD /path?query". A socket's request is "CONNECT"."""

    daemon_threads = True
    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Connection)
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.lock = threading.Lock()
        self.state = "up"
        self.connections, self.faults, self.passed = set(), [], []

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.cut()
        for fault in self.faults:
            fault.release()
        self.shutdown()
        self.server_close()

    def cut(self):
        """Both ends see every connection close, and new ones fail."""
        self._become("cut")

    def silence(self):
        """Nothing passes, and neither end is told. These connections stay dead after `restore`."""
        self._become("silent")

    def restore(self):
        self.state = "up"

    def fail(self, pattern, times=1):
        """These requests never reach the server. With `times=None`, that lasts until `release`."""
        return self._add(Fault("fail", pattern, times))

    def lose_reply(self, pattern, times=1):
        """The server acts on these requests, and then the connection closes."""
        return self._add(Fault("lose", pattern, times))

    def delay(self, pattern, times=None):
        """The server acts on these requests, and its replies wait for `release`."""
        return self._add(Fault("delay", pattern, times))

    def count(self, pattern):
        """How many such requests have reached the server."""
        return sum(re.match(pattern, request) is not None for request in list(self.passed))

    def fault_for(self, request):
        with self.lock:
            fault = next((fault for fault in self.faults if fault.meets(request)), None)
            if fault:
                fault.met += 1
            return fault

    def _add(self, fault):
        self.faults.append(fault)
        return fault

    def _become(self, state):
        with self.lock:
            self.state = state
            for connection in self.connections:
                connection.state = state


class _Connection(StreamRequestHandler):
    """Carries one request or socket. A browser repeats a POST that fails on a reused connection."""

    rbufsize = 0
    timeout = _LONGEST_WAIT

    def handle(self):
        with suppress(OSError):
            head = list(iter(lambda: self.rfile.readline().rstrip(), b""))
            if not head:
                return
            with self.server.lock:
                self.state = self.server.state
                self.server.connections.add(self)
            self._carry(*head[0].decode().split()[:2], head[1:])

    def finish(self):
        with self.server.lock:
            self.server.connections.discard(self)
        super().finish()

    def _carry(self, method, target, headers):
        is_socket = method == "CONNECT"
        url = urlsplit(f"//{target}" if is_socket else target)
        if url.hostname != "127.0.0.1" or self.state == "cut":
            return
        request = f"{method} {url.path}{'?' if url.query else ''}{url.query}"
        fault = self.server.fault_for(request) if self.state == "up" else None
        if fault and fault.kind == "fail":
            return
        with socket.create_connection((url.hostname, url.port), _LONGEST_WAIT) as upstream:
            if self.state == "up":
                self.server.passed.append(request)
                if is_socket:
                    self.request.sendall(b"HTTP/1.1 200 OK\r\n\r\n")
                else:
                    upstream.sendall(_closing(f"{request} HTTP/1.1".encode(), headers))
            self._relay(upstream, fault, is_socket)

    def _relay(self, upstream, fault, is_socket):
        """The reply to a request is passed on once its head is whole, and its fault allows."""
        reply, has_begun, ends = b"", is_socket, [self.request, upstream]
        for _ in range(100_000):
            if self.state == "cut":
                return
            is_held = fault and fault.kind == "delay" and not fault.released.is_set()
            watched = [end for end in ends if end is self.request or not is_held]
            for end in select.select(watched, [], [], 0.02)[0]:
                data = end.recv(65_536)
                if self.state != "up":
                    if not data:
                        ends.remove(end)
                elif not data or (end is upstream and fault and fault.kind == "lose"):
                    return
                elif end is self.request:
                    upstream.sendall(data)
                elif has_begun:
                    self.request.sendall(data)
                elif b"\r\n\r\n" in (reply := reply + data):
                    head, _, body = reply.partition(b"\r\n\r\n")
                    status, *headers = head.split(b"\r\n")
                    self.request.sendall(_closing(status, headers) + body)
                    has_begun = True


def _closing(first_line, headers):
    kept = [line for line in headers if not re.match(rb"(?i)(proxy-)?connection:", line)]
    return b"\r\n".join([first_line, *kept, b"Connection: close", b"", b""])
