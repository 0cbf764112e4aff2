"""What a deployment knows about itself."""

from chalicelib.arenas import keys
from chalicelib.runtime import Runtime
from chalicelib.store.database import Database
from chalicelib.store.port import FOREVER
from chalicelib.store.slots import Shelf
from chalicelib.store.transaction import Transaction
from chalicelib.value import Value


class Deployment(Value, frozen=True):
    operator_digest: str | None = None
    socket_url: str | None = None  # On AWS, sockets have a host of their own.


_SLOT = Shelf("system/deployment", Deployment).slot()


def current(runtime: Runtime) -> Deployment:
    return runtime.cache.get(_SLOT.key, lambda: runtime.db.get(_SLOT) or Deployment())


def is_operator(runtime: Runtime, key: str) -> bool:
    if chosen := runtime.settings.admin_key:
        return keys.matches(key, keys.digest(chosen))
    # A first deploy calls the service before it makes the key, which must then work at once.
    if not current(runtime).operator_digest:
        runtime.cache.forget(_SLOT.key)
    return keys.matches(key, current(runtime).operator_digest)


def issue_operator_key(db: Database, *, replace: bool = False) -> str | None:
    """A new key, to be shown once; or None if there is one already."""
    key = keys.new_key()

    def issue(tx: Transaction) -> str | None:
        deployment = tx.get(_SLOT) or Deployment()
        if deployment.operator_digest and not replace:
            return None
        tx.put(_SLOT, deployment.but(operator_digest=keys.digest(key)), FOREVER)
        return key

    return db.transact(issue)


def set_operator_key(db: Database, key: str) -> None:
    _change(db, operator_digest=keys.digest(key))


def record_socket_url(db: Database, url: str) -> None:
    _change(db, socket_url=url)


def _change(db: Database, **changes: object) -> None:
    db.transact(lambda tx: tx.put(_SLOT, (tx.get(_SLOT) or Deployment()).but(**changes), FOREVER))
