"""AWS's list prices in us-east-1, in dollars for one of each."""

REST_REQUEST = 3.50e-6
INVOCATION = 0.20e-6
GB_SECOND = 0.0000166667
WRITE_UNIT = 0.625e-6
READ_UNIT = 0.125e-6
SOCKET_MESSAGE = 1.00e-6
SOCKET_MINUTE = 0.25e-6
GB_SENT = 0.09
GB_LOGGED = 0.50
ALARM_METRIC_MONTH = 0.10
TABLE_GB_MONTH = 0.25
RECOVERY_GB_MONTH = 0.20

# A call logs two lines of ours, and Lambda adds three.
_LOGGED_GB = 700e-9


def of_call(gb_seconds: float, sent_bytes: float = 0) -> float:
    """One call of a function, with its log lines and what it sends."""
    return INVOCATION + gb_seconds * GB_SECOND + _LOGGED_GB * GB_LOGGED + sent_bytes / 1e9 * GB_SENT
