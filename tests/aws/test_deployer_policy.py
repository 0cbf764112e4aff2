"""The policy against what CloudFormation needs. tests/deployed checks the commands' own calls."""

import json
from fnmatch import fnmatchcase

import pytest
from cfnlint.decode import cfn_yaml
from cfnlint.schema import PROVIDER_SCHEMA_MANAGER

from tests.support.permissions import STATEMENTS, allows
from tests.support.server import ROOT

TYPES = {
    resource["Type"]
    for template in (ROOT / "infra/aws").glob("*.yaml")
    for resource in cfn_yaml.load(str(template))["Resources"].values()
}
# A type's schema lists what any of its properties may need. The templates use none of these.
UNUSED = {
    "encryption with one's own key": "kms:* logs:*KmsKey",
    "imports, and definitions in S3": "s3:* dynamodb:*Import* logs:*LogStream* logs:PutLogEvents",
    "replicas": "dynamodb:*Replica dynamodb:Scan dynamodb:Query dynamodb:BatchWriteItem "
    "dynamodb:UpdateItem dynamodb:DeleteItem iam:CreateServiceLinkedRole",
    "Kinesis": "kinesis:* dynamodb:*ableKinesis* dynamodb:UpdateKinesis*",
    "Contributor Insights": "dynamodb:UpdateContributorInsights",
    "resource policies": "*:PutResourcePolicy *:DeleteResourcePolicy",
    "data protection": "*:PutDataProtectionPolicy logs:CreateLogDelivery firehose:*",
    "log options": "logs:*IndexPolicy logs:PutBearerToken* logs:PutLogGroupDeletionProtection",
    "role options": "iam:*tachRolePolicy iam:*PermissionsBoundary iam:UpdateRole "
    "iam:UpdateRoleDescription",
}


@pytest.mark.parametrize("kind", sorted(TYPES))
def test_cloudformation_may_manage_each_type_in_the_templates(kind):
    handlers = PROVIDER_SCHEMA_MANAGER.get_resource_schema("us-east-1", kind).schema["handlers"]
    listed = {
        action
        for step in ("create", "read", "update", "delete")
        for action in handlers[step]["permissions"]
    }
    unused = " ".join(UNUSED.values()).split()
    needed = {action for action in listed if not any(fnmatchcase(action, u) for u in unused)}
    assert needed
    assert {action for action in needed if not allows(action)} == set()


def test_the_policy_fits_in_a_managed_policy():
    assert len(json.dumps(STATEMENTS, separators=(",", ":"))) < 6000
