"""The request rate of both APIs. A paused stage is one whose rate is 0."""

from infra.aws.cost import Limits
from infra.aws.deployed import Deployed
from infra.aws.stage import API_STAGE


def is_paused(deployed: Deployed) -> bool:
    """True if either API is, so that a pause that stopped half way is not taken for none."""
    client = deployed.stage.client
    rest = client("apigateway").get_stage(restApiId=deployed.rest_api, stageName=API_STAGE)
    sockets = client("apigatewayv2").get_stage(ApiId=deployed.socket_api, StageName=API_STAGE)
    return 0 in (
        rest.get("methodSettings", {}).get("*/*", {}).get("throttlingRateLimit"),
        sockets.get("DefaultRouteSettings", {}).get("ThrottlingRateLimit"),
    )


def set_to(deployed: Deployed, limits: Limits) -> None:
    deployed.stage.client("apigateway").update_stage(
        restApiId=deployed.rest_api,
        stageName=API_STAGE,
        patchOperations=[
            {"op": "replace", "path": f"/*/*/throttling/{name}", "value": str(value)}
            for name, value in (("rateLimit", limits.rate), ("burstLimit", limits.burst))
        ],
    )
    deployed.stage.client("apigatewayv2").update_stage(
        ApiId=deployed.socket_api,
        StageName=API_STAGE,
        DefaultRouteSettings={
            "ThrottlingRateLimit": limits.rate,
            "ThrottlingBurstLimit": limits.burst,
        },
    )
