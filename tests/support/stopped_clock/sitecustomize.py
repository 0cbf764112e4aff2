"""Python runs this first in a `ClockedServer` and in its workers, so all of them read one clock."""

import os
import time
from pathlib import Path

_FILE = Path(os.environ["CLOCK_FILE"])

time.time = lambda: float(_FILE.read_text())
