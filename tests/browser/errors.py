"""What went wrong in a page, less what the test brought about on purpose."""

import re

_STATUS = re.compile(
    r"Failed to load resource: the server responded with a status of (\d+)"
    r"|WebSocket connection to .* failed: .*Unexpected response code: (\d+)"
)
_SOCKET_401 = re.compile(r"WebSocket connection to .* failed: HTTP Authentication failed")
# How a lost connection is named depends on the moment it broke, so every name counts.
# ERR_BLOCKED is no lost connection: the browser refused the request under some policy.
_LOST_CONNECTION = re.compile(
    r"Failed to load resource: net::ERR_(?!BLOCKED)|WebSocket connection to .* failed"
)


class PageErrors:
    def __init__(self, page):
        self.unexpected = []
        self.expected_statuses = set()
        self.in_outage = False
        page.on("console", self._judge)
        page.on("pageerror", lambda error: self.unexpected.append(str(error)))

    def _judge(self, line):
        if line.type == "error" and not self.expects(line.text):
            self.unexpected.append(line.text)

    def expects(self, text):
        if status := _STATUS.match(text):
            return int(status[1] or status[2]) in self.expected_statuses
        if _SOCKET_401.match(text):
            return 401 in self.expected_statuses
        return self.in_outage and bool(_LOST_CONNECTION.match(text))
