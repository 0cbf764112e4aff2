"""Reaches sockets through API Gateway's management API."""

import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Any, TypeVar

import boto3
from botocore.config import Config
from botocore.exceptions import BotoCoreError, ClientError, ConnectTimeoutError, ReadTimeoutError

from chalicelib import log, metering
from chalicelib.live.audience import Listener
from chalicelib.live.delivery import Gone, Interrupted, Throttled, TimedOut, Undelivered

T = TypeVar("T")
R = TypeVar("R")

_THREADS = 32


class AwsSocketSender:
    def __init__(self, endpoint: str | None = None, timeout: float = 1.5) -> None:
        """In `endpoint`, `{api}` and `{stage}` stand for the connection's own."""
        self._session = boto3.Session()
        region = self._session.region_name
        domain = "amazonaws.com.cn" if region.startswith("cn-") else "amazonaws.com"
        self._endpoint = endpoint or f"https://{{api}}.execute-api.{region}.{domain}/{{stage}}"
        self._config = Config(
            connect_timeout=timeout,
            read_timeout=timeout,
            retries={"total_max_attempts": 1},
            max_pool_connections=_THREADS,
        )
        self._threads = ThreadPoolExecutor(_THREADS, "sender")
        self._clients: dict[str, Any] = {}
        self._making_client = threading.Lock()  # A boto3 session is not thread-safe.

    def post(self, listener: Listener, frame: str) -> None:
        data = frame.encode()
        with _translated_errors():
            self._client(listener).post_to_connection(ConnectionId=listener.id, Data=data)
        metering.sent_bytes.add(len(data))

    def close(self, listener: Listener) -> None:
        with _translated_errors():
            self._client(listener).delete_connection(ConnectionId=listener.id)

    def each(self, work: Callable[[T], R], items: Iterable[T]) -> list[R]:
        return list(self._threads.map(work, items))

    def _client(self, listener: Listener) -> Any:
        with self._making_client:
            if listener.gateway not in self._clients:
                api, stage = listener.gateway.split("/")
                self._clients[listener.gateway] = self._session.client(
                    "apigatewaymanagementapi",
                    endpoint_url=self._endpoint.format(api=api, stage=stage),
                    config=self._config,
                )
            return self._clients[listener.gateway]


@contextmanager
def _translated_errors() -> Iterator[None]:
    try:
        yield
    except (ConnectTimeoutError, ReadTimeoutError) as error:
        raise TimedOut from error
    except BotoCoreError as error:
        raise Interrupted from error
    except ClientError as error:
        status = error.response["ResponseMetadata"]["HTTPStatusCode"]
        if status == 410:
            raise Gone from error
        if status == 429 or status >= 500:
            raise Throttled from error
        log.fault("post", error, status=status)  # A missing permission is one cause.
        raise Undelivered from error
