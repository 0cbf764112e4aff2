"""The stage's CloudFormation stack. Its parameters remember the operator's choices."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from botocore.exceptions import ClientError, WaiterError

from infra.aws.stage import QUICK_POLLING, Problem, Stage, unless_missing

TEMPLATE = Path(__file__).with_name("template.yaml")

_NEVER_CREATED = ("CREATE_FAILED", "ROLLBACK_COMPLETE", "ROLLBACK_FAILED", "DELETE_FAILED")
_WAITERS = {
    "CREATE_IN_PROGRESS": "stack_create_complete",
    "ROLLBACK_IN_PROGRESS": "stack_create_complete",
    "DELETE_IN_PROGRESS": "stack_delete_complete",
    "UPDATE_IN_PROGRESS": "stack_update_complete",
    "UPDATE_COMPLETE_CLEANUP_IN_PROGRESS": "stack_update_complete",
    "UPDATE_ROLLBACK_IN_PROGRESS": "stack_rollback_complete",
    "UPDATE_ROLLBACK_COMPLETE_CLEANUP_IN_PROGRESS": "stack_rollback_complete",
}


def parameters(stage: Stage) -> dict[str, str] | None:
    """None if the stage has no stack. One that is still changing is waited for."""
    stack = _settled(stage)
    if stack is None or stack["StackStatus"] in _NEVER_CREATED:
        return None
    return {p["ParameterKey"]: p.get("ParameterValue", "") for p in stack["Parameters"]}


def apply(stage: Stage, values: Mapping[str, object]) -> None:
    cloudformation = stage.client("cloudformation")
    request = {
        "StackName": stage.prefix,
        "TemplateBody": TEMPLATE.read_text(),
        "Parameters": [{"ParameterKey": k, "ParameterValue": str(v)} for k, v in values.items()],
    }
    if parameters(stage) is None:
        # A stack whose creation failed must be deleted before it can be created again.
        delete(stage)
        cloudformation.create_stack(**request)
    else:
        try:
            cloudformation.update_stack(**request)
        except ClientError as error:
            if "No updates" in str(error):
                return
            raise
    stack = _settled(stage)
    if stack is None or stack["StackStatus"] not in ("CREATE_COMPLETE", "UPDATE_COMPLETE"):
        raise Problem(f"the stack {stage.prefix} failed: {_last_failure(stage)}")


def delete(stage: Stage) -> None:
    if _settled(stage):
        stage.client("cloudformation").delete_stack(StackName=stage.prefix)
        if _settled(stage):
            raise Problem(f"the stack {stage.prefix} could not be deleted: {_last_failure(stage)}")


def _settled(stage: Stage) -> Any:
    cloudformation = stage.client("cloudformation")
    # A stack passes through each state once at most, which bounds this loop.
    for _ in _WAITERS:
        found = unless_missing(cloudformation.describe_stacks, StackName=stage.prefix)
        stack = found["Stacks"][0] if found else None
        if stack is None or stack["StackStatus"] not in _WAITERS:
            return None if stack is None or stack["StackStatus"] == "DELETE_COMPLETE" else stack
        waiter = cloudformation.get_waiter(_WAITERS[stack["StackStatus"]])
        # A failed wait is not an error here: the stack's final status says what happened.
        with suppress(WaiterError):
            waiter.wait(StackName=stage.prefix, WaiterConfig=QUICK_POLLING)
    raise Problem(f"the stack {stage.prefix} is still changing; try again when it has finished")


def _last_failure(stage: Stage) -> str:
    events = stage.client("cloudformation").describe_stack_events(StackName=stage.prefix)
    reasons = (
        f"{event['LogicalResourceId']}: {event.get('ResourceStatusReason')}"
        for event in events["StackEvents"]
        if event["ResourceStatus"].endswith("FAILED")
        and "cancelled" not in event.get("ResourceStatusReason", "")
    )
    return next(reasons, "see its events in the CloudFormation console")
