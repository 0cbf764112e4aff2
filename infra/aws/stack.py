"""A stage's CloudFormation stacks. The main one's parameters remember the operator's choices."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from botocore.exceptions import ClientError, WaiterError

from infra.aws.stage import QUICK_POLLING, Problem, Stage, unless_missing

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


class Stack:
    def __init__(self, stage: Stage, template: str = "template.yaml", suffix: str = "") -> None:
        self._name = stage.prefix + suffix
        self._template = Path(__file__).with_name(template)
        self._cloudformation = stage.client("cloudformation")

    def exists(self) -> bool:
        return self._settled() is not None

    def parameters(self) -> dict[str, str] | None:
        """None if the stack was never made. One that is still changing is waited for."""
        stack = self._settled()
        if stack is None or stack["StackStatus"] in _NEVER_CREATED:
            return None
        return {p["ParameterKey"]: p.get("ParameterValue", "") for p in stack["Parameters"]}

    def output(self, name: str) -> str:
        return {o["OutputKey"]: str(o["OutputValue"]) for o in self._settled()["Outputs"]}[name]

    def apply(self, values: Mapping[str, object]) -> None:
        request = {
            "StackName": self._name,
            "TemplateBody": self._template.read_text(),
            "Parameters": [{"ParameterKey": k, "ParameterValue": str(values[k])} for k in values],
            "Capabilities": ["CAPABILITY_IAM"],
        }
        if self.parameters() is None:
            # A stack whose creation failed must be deleted before it can be created again.
            self.delete()
            self._cloudformation.create_stack(**request)
        else:
            try:
                self._cloudformation.update_stack(**request)
            except ClientError as error:
                if "No updates" in str(error):
                    return
                raise
        stack = self._settled()
        if stack is None or stack["StackStatus"] not in ("CREATE_COMPLETE", "UPDATE_COMPLETE"):
            raise Problem(f"the stack {self._name} failed: {self._last_failure()}")

    def delete(self) -> None:
        if self.exists():
            self._cloudformation.delete_stack(StackName=self._name)
            if self.exists():
                raise Problem(f"the stack {self._name} was not deleted: {self._last_failure()}")

    def _settled(self) -> Any:
        # A stack passes through each state once at most, which bounds this loop.
        for _ in _WAITERS:
            found = unless_missing(self._cloudformation.describe_stacks, StackName=self._name)
            stack = found["Stacks"][0] if found else None
            if stack is None or stack["StackStatus"] == "DELETE_COMPLETE":
                return None
            if stack["StackStatus"] not in _WAITERS:
                return stack
            waiter = self._cloudformation.get_waiter(_WAITERS[stack["StackStatus"]])
            # A failed wait is not an error here: the stack's final status says what happened.
            with suppress(WaiterError):
                waiter.wait(StackName=self._name, WaiterConfig=QUICK_POLLING)
        raise Problem(f"the stack {self._name} is still changing; try again when it has finished")

    def _last_failure(self) -> str:
        events = self._cloudformation.describe_stack_events(StackName=self._name)
        reasons = (
            f"{event['LogicalResourceId']}: {event.get('ResourceStatusReason')}"
            for event in events["StackEvents"]
            if event["ResourceStatus"].endswith("FAILED")
            and "cancelled" not in event.get("ResourceStatusReason", "")
        )
        return next(reasons, "see its events in the CloudFormation console")
