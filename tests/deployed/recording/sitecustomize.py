"""Python runs this at start-up, in each command under test. It records every call to AWS."""

import json
import os
from pathlib import Path

from botocore.handlers import BUILTIN_HANDLERS


def record(params, model, **_):
    call = {
        "service": model.service_model.service_name,
        "operation": model.name,
        "method": model.http["method"],
        "path": model.http["requestUri"],
        "texts": {name: value for name, value in params.items() if isinstance(value, str)},
    }
    with Path(os.environ["RECORD_AWS_CALLS_IN"]).open("a") as calls:
        print(json.dumps(call), file=calls)


BUILTIN_HANDLERS.append(("before-parameter-build", record))
