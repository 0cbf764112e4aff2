"""What the handlers need from the outside world. Hosts and tests supply their own."""

from dataclasses import dataclass, field
from random import Random, SystemRandom

from chalicelib.cache import Cache
from chalicelib.settings import Settings
from chalicelib.store.database import Database
from chalicelib.store.port import Store


@dataclass
class Runtime:
    settings: Settings
    db: Database
    random: Random = field(default_factory=SystemRandom)
    # The server listens only on loopback. Other machines may still reach it through a proxy.
    on_loopback: bool = False
    cache: Cache = field(init=False)

    def __post_init__(self) -> None:
        self.cache = Cache(self.db.clock)


def open_store(settings: Settings) -> Store:
    """Each adapter is imported here, so that a process loads only the one it uses."""
    if settings.table:
        from chalicelib.store.dynamo import DynamoStore

        return DynamoStore(settings.table)
    from chalicelib.store.sqlite import SqliteStore

    return SqliteStore(settings.data)
