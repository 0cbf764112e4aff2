"""Calls the function that a bot's author writes, and explains its mistakes."""

from __future__ import annotations

import operator
import sys
import traceback
from collections.abc import Callable
from typing import Any


def ask(function: Callable[..., Any], *given: Any) -> Any:
    try:
        return function(*given)
    except Exception as error:
        traceback.print_exc()
        sys.exit(f"Stopped: {function.__name__} raised {error!r}, at the line shown above.")


def ask_for_cell(
    function: Callable[..., Any], rows: int, columns: int, *given: Any
) -> tuple[int, int]:
    answer = ask(function, *given)
    try:
        row, column = map(operator.index, answer)
        if 0 <= row < rows and 0 <= column < columns:
            return row, column
    except (TypeError, ValueError):
        pass
    wanted = f"(row, column) from (0, 0) to {(rows - 1, columns - 1)}"
    sys.exit(f"Stopped: {function.__name__} returned {answer!r}, not {wanted}.")
