"""The estimate of what a stage spends: five CloudWatch metrics, each with its price."""

from dataclasses import dataclass
from typing import Any

from chalicelib import metering, prices
from infra.aws import cost
from infra.aws.deployed import Deployed


@dataclass(frozen=True)
class Charge:
    namespace: str
    metric: str
    dimensions: dict[str, str]
    price: float

    def query(self, name: str, seconds: int) -> dict[str, Any]:
        dimensions = [{"Name": key, "Value": value} for key, value in self.dimensions.items()]
        metric = {"Namespace": self.namespace, "MetricName": self.metric, "Dimensions": dimensions}
        return {"Id": name, "MetricStat": {"Metric": metric, "Period": seconds, "Stat": "Sum"}}


@dataclass(frozen=True)
class Day:
    requests: int
    dollars: float


def charges(deployed: Deployed) -> dict[str, Charge]:
    prefix = deployed.stage.prefix
    return {
        # The gateway counts these itself, even when no function is free to take them.
        "requests": Charge("AWS/ApiGateway", "Count", {"ApiName": prefix}, prices.REST_REQUEST),
        "messages": Charge(
            "AWS/ApiGateway", "MessageCount", {"ApiId": deployed.socket_api}, prices.SOCKET_MESSAGE
        ),
        "writes": Charge(
            "AWS/DynamoDB",
            "ConsumedWriteCapacityUnits",
            {"TableName": deployed.table},
            prices.WRITE_UNIT,
        ),
        "calls": Charge(metering.NAMESPACE, metering.metric_name(prefix), {}, 1),
        # A call that times out cannot report its own cost.
        "crashes": Charge(
            "AWS/Lambda",
            "Errors",
            {"FunctionName": prefix},
            prices.of_call(cost.FUNCTION_SECONDS * cost.FUNCTION_GB),
        ),
    }


def last_day(deployed: Deployed, now: float) -> Day:
    known = charges(deployed)
    # CloudWatch leaves out the end of a range, so the range runs on to the next minute.
    results = deployed.stage.client("cloudwatch").get_metric_data(
        MetricDataQueries=[charge.query(name, 3600) for name, charge in known.items()],
        StartTime=now - cost.DAY,
        EndTime=now + 60,
    )["MetricDataResults"]
    totals = {result["Id"]: sum(result["Values"]) for result in results}
    dollars = sum(totals[name] * charge.price for name, charge in known.items())
    return Day(round(totals["requests"]), dollars)
