"""Each connection is an open file, and macOS starts a program with room for only 256."""

import sys
from contextlib import suppress

# These are tried in turn. macOS may refuse more than the second, whatever its hard limit says.
_WANTED = (65_536, 10_240)
# These are left for the data file, the worker processes and the pages' files.
_KEPT_FOR_THE_SERVER = 64


def make_room_for_connections() -> int:
    """Raise the limit as far as is allowed, and say how many connections it has room for."""
    if sys.platform == "win32":
        return sys.maxsize  # Windows does not count sockets as files.
    import resource

    soft, hard = (
        sys.maxsize if limit == resource.RLIM_INFINITY else limit
        for limit in resource.getrlimit(resource.RLIMIT_NOFILE)
    )
    _, hard_as_given = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in _WANTED:
        if (raised := min(wanted, hard)) > soft:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (raised, hard_as_given))
                soft = raised
    return max(soft - _KEPT_FOR_THE_SERVER, soft // 2)
