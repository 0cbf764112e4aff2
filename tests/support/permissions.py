"""What infra/aws/deployer-policy.json allows."""

import json
from fnmatch import fnmatchcase

from tests.support.server import ROOT

STATEMENTS = json.loads((ROOT / "infra/aws/deployer-policy.json").read_text())["Statement"]


def allows(action, resource=None):
    """Without a resource, only the action is checked."""
    return any(
        action in statement["Action"]
        and (resource is None or any(fnmatchcase(resource, arn) for arn in statement["Resource"]))
        for statement in STATEMENTS
    )
