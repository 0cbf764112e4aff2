"""The account's budget warning. CloudFormation lacks this resource in many regions."""

from infra.aws.stage import Stage, unless_missing


def replace(stage: Stage, email: str, dollars: str) -> None:
    """Without an email, the budget is only removed."""
    budgets = stage.client("budgets")
    unless_missing(budgets.delete_budget, AccountId=stage.account, BudgetName=_name(stage))
    if not email:
        return
    warning = {"NotificationType": "ACTUAL", "ComparisonOperator": "GREATER_THAN", "Threshold": 80}
    budgets.create_budget(
        AccountId=stage.account,
        Budget={
            "BudgetName": _name(stage),
            "BudgetType": "COST",
            "TimeUnit": "MONTHLY",
            "BudgetLimit": {"Amount": dollars, "Unit": "USD"},
            # A new account's credits would hide its spending until they ran out.
            "CostTypes": {"IncludeCredit": False},
        },
        NotificationsWithSubscribers=[
            {
                "Notification": warning,
                "Subscribers": [{"SubscriptionType": "EMAIL", "Address": email}],
            }
        ],
    )


def _name(stage: Stage) -> str:
    # Budgets are shared by all regions, so the name includes the region.
    return f"{stage.prefix}-{stage.region}"
