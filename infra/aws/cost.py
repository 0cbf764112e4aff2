"""What a request rate allows, and what a day of it costs at us-east-1 list prices."""

from dataclasses import dataclass

DAY = 86_400

# These prices are in dollars for one of each.
REST_REQUEST = 3.50e-6
INVOCATION = 0.20e-6
GB_SECOND = 0.0000166667
WRITE_UNIT = 0.625e-6
READ_UNIT = 0.125e-6
SOCKET_MESSAGE = 1.00e-6
SOCKET_MINUTE = 0.25e-6
GB_SENT = 0.09
GB_LOGGED = 0.50
ALARM_MONTH = 0.10
TABLE_GB_MONTH = 0.25
RECOVERY_GB_MONTH = 0.20

FUNCTION_GB = 1
FUNCTION_SECONDS = 20
# This is assumed for a warm request with two store calls. It was not measured on Lambda.
USUAL_SECONDS = 0.02
# A request logs one line of ours, and Lambda adds three.
LOGGED_GB = 500e-9
USUAL_CALL = INVOCATION + USUAL_SECONDS * FUNCTION_GB * GB_SECOND + LOGGED_GB * GB_LOGGED
ALARMS = 6

_ACCOUNT_CONCURRENCY = 1000
_ACCOUNT_REQUESTS = 10_000
_SOCKET_ROUTES = 3
# These write units are beyond what single moves need: a step of a run takes several.
_ROOM_FOR_A_CLASS = 1800
PAGE_GB = 1e-3
# The largest reply that needs no read of the table is the OpenAPI document.
REPLY_WITHOUT_TABLE_GB = 220e-6


@dataclass(frozen=True)
class Limits:
    rate: int

    @property
    def burst(self) -> int:
        # An account's own burst limit is 5,000 requests.
        return min(2 * self.rate, 5000)

    @property
    def read_units(self) -> int:
        return max(4 * self.rate, 400)

    @property
    def write_units(self) -> int:
        return max(2 * self.rate + min(6 * self.rate, _ROOM_FOR_A_CLASS), 200)


def of_units(read_units: float, write_units: float) -> float:
    return read_units * READ_UNIT + write_units * WRITE_UNIT


def of_request(read_units: float, write_units: float) -> float:
    return REST_REQUEST + USUAL_CALL + of_units(read_units, write_units)


def idle_month(stored_gb: float) -> float:
    return ALARMS * ALARM_MONTH + stored_gb * (TABLE_GB_MONTH + RECOVERY_GB_MONTH)


def day_of_moves(limits: Limits) -> float:
    return limits.rate * DAY * of_request(1, 1)


def worst_day(limits: Limits, methods: int) -> float:
    """Every ceiling reached at once, by the slowest requests and the largest replies."""
    if not limits.rate:
        return 0
    # A stage's rate limit applies to each method separately.
    requests = min(limits.rate * methods, _ACCOUNT_REQUESTS)
    # The largest replies are pages of lists, so the table's read limit caps their number.
    largest = min(requests, limits.read_units)
    socket_events = limits.rate * _SOCKET_ROUTES
    invocations = requests + socket_events
    running = min(invocations * FUNCTION_SECONDS, _ACCOUNT_CONCURRENCY)
    open_sockets = limits.rate * 2 * 3600
    return DAY * (
        requests * REST_REQUEST
        + (largest * PAGE_GB + (requests - largest) * REPLY_WITHOUT_TABLE_GB) * GB_SENT
        + invocations * (INVOCATION + LOGGED_GB * GB_LOGGED)
        + running * FUNCTION_GB * GB_SECOND
        + limits.read_units * READ_UNIT
        + limits.write_units * WRITE_UNIT
        + socket_events * SOCKET_MESSAGE
        + _ACCOUNT_REQUESTS * (SOCKET_MESSAGE + 32e-6 * GB_SENT)
        + open_sockets / 60 * SOCKET_MINUTE
    )
