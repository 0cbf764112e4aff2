"""The mapping that feeds the table's stream to the courier."""

import json
from typing import Any

from chalicelib.live.audience import LIFETIME
from chalicelib.store.stream import FILTERS
from infra.aws.stage import Stage, persist

# By default every write wakes the courier, and one bad batch blocks a shard for a day.
SETTINGS = {
    "FilterCriteria": {"Filters": [{"Pattern": json.dumps(each)} for each in FILTERS]},
    "MaximumRetryAttempts": 2,
    # A record waits for as long as a socket that should hear of it can still be open.
    "MaximumRecordAgeInSeconds": LIFETIME,
}


def configure(stage: Stage, mapping_id: str) -> None:
    """An update stops the mapping for up to 90 seconds, so none is sent without need."""
    lambdas = stage.client("lambda")
    current = lambdas.get_event_source_mapping(UUID=mapping_id)
    if _comparable(current) != _comparable(SETTINGS):
        persist(
            lambda: lambdas.update_event_source_mapping(UUID=mapping_id, **SETTINGS),
            # This error means that it is still being created or updated.
            despite="ResourceInUseException",
        )


def state(stage: Stage, mapping_id: str) -> str:
    mapping = stage.client("lambda").get_event_source_mapping(UUID=mapping_id)
    return f"{mapping['State']} (last result: {mapping.get('LastProcessingResult', 'none')})"


def _comparable(mapping: Any) -> dict[str, Any]:
    """AWS does not promise to keep the filters' order or spacing."""
    filters = mapping.get("FilterCriteria", {}).get("Filters", [])
    patterns = {json.dumps(json.loads(each["Pattern"]), sort_keys=True) for each in filters}
    return {name: mapping.get(name) for name in SETTINGS} | {"FilterCriteria": patterns}
