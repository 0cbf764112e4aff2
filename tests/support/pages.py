"""The pages, and all that they load, through any client."""

import re
from urllib.parse import urljoin

_GAMES = ("minesweeper", "battleship", "critters", "bingo", "robots")
ALL = ["", "/docs", "/projector", "/host", "/runs/any/page", *(f"/play/{game}" for game in _GAMES)]


def assets_of(api, page):
    """The replies for the scripts, styles and pictures that a page links to, however indirectly."""
    linked = re.findall(r'"([^"]*/static/[^"]*\.\w+)"', api.get(page).text)
    wanted, replies = [urljoin(api.base, path) for path in linked], []
    for url in wanted:
        replies.append(api.get(url))
        assert replies[-1].status == 200, url
        linked = re.findall(r'(?:from |@import |url\()"(\.?[\w./]+)"', replies[-1].text)
        wanted += {urljoin(url, path) for path in linked} - set(wanted)
    return replies
