"""The link that takes a game's controls, and the host's own card, to another device."""

from chalicelib.arenas import cookie, views
from chalicelib.arenas.identity import holder_of
from chalicelib.arenas.visit import Visit
from chalicelib.games.bingo.rules import Game
from chalicelib.http.replies import View


class HostLink(View, frozen=True):
    link: str
    qr: str


def make(visit: Visit, game: Game) -> HostLink:
    """`/qr.svg` cannot draw this, as the host's key would then be in a request's address."""
    import segno  # It is slow to import, and few requests need it.

    key = cookie.read(visit)
    player = holder_of(visit, key) if key else None
    base = views.base_url(visit, player.key) if player and not player.is_host else visit.url
    link = f"{base}/play/bingo?game={game.id}"
    if visit.player.role == "host":  # The operator's key never goes into a link.
        link += f"#host={visit.player.key}"
    return HostLink(link, segno.make_qr(link, error="m").svg_data_uri(border=3, light="#fff"))
