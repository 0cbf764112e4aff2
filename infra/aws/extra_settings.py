"""The settings that Chalice has no way to express. A plain `chalice deploy` keeps them."""

import json
from collections.abc import Mapping
from typing import Any

from infra.aws.gateway_errors import GATEWAY_ERRORS
from infra.aws.stage import API_STAGE, Stage, unless_missing


def rest_api(stage: Stage, api_id: str) -> None:
    gateway = stage.client("apigateway")
    for kind, response in GATEWAY_ERRORS.items():
        gateway.put_gateway_response(restApiId=api_id, responseType=kind, **response)
    gateway.create_deployment(restApiId=api_id, stageName=API_STAGE)


def socket_api(stage: Stage, api_id: str) -> None:
    """Chalice deploys this API and makes its stage only in the run that creates it."""
    gateway = stage.client("apigatewayv2")
    exists = unless_missing(gateway.get_stage, ApiId=api_id, StageName=API_STAGE)
    (gateway.update_stage if exists else gateway.create_stage)(
        ApiId=api_id,
        StageName=API_STAGE,
        DeploymentId=gateway.create_deployment(ApiId=api_id)["DeploymentId"],
    )


def roles(stage: Stage, policies: Mapping[str, Any]) -> None:
    for function, policy in policies.items():
        # Chalice names a role's policy after the role.
        name = stage.role_name(function)
        stage.client("iam").put_role_policy(
            RoleName=name, PolicyName=name, PolicyDocument=json.dumps(policy)
        )
