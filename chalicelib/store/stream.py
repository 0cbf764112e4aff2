"""The table's stream, as Lambda delivers it."""

import base64
from collections.abc import Iterator, Mapping
from typing import Any

from chalicelib import log

# An item with notices also holds this text, because AWS documents no filter on binary values.
SIGNAL = "n"
# The stream's mapping passes on only the writes that match one of these. The second is for those
# of version 1.0, which have no signal and may still be in the stream when a stage is upgraded.
FILTERS = [
    {"dynamodb": {"NewImage": {"s": {"S": [SIGNAL]}}}},
    {"dynamodb": {"NewImage": {"n": {"B": [{"exists": True}]}}}},
]


def notices_in(event: Mapping[str, Any]) -> Iterator[bytes]:
    for record in event["Records"]:
        try:
            if notices := record["dynamodb"].get("NewImage", {}).get("n"):
                yield base64.b64decode(notices["B"])
        except (KeyError, TypeError, ValueError) as error:
            log.fault("stream", error)
