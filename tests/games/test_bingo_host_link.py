import segno

from tests.support.arenas import Hosted
from tests.support.bingo import Bingo
from tests.support.doubles import OPERATOR_KEY


def test_the_link_carries_the_hosts_key_and_their_own_player(api):
    arena = Hosted(api)
    game, ada = Bingo(arena.host), arena.join("Ada")
    page = f"/play/bingo?game={game.created['gameID']}"
    as_host = f"{page}#host={arena.created['host_key']}"
    playing = arena.host.with_headers(cookie=f"parlour_{arena.created['id']}={ada.key}")
    for caller, link in (
        (arena.host, arena.created["url"] + as_host),
        (playing, f"{arena.created['url']}.{ada.key}{as_host}"),
        (arena.watcher.with_key(OPERATOR_KEY), arena.created["url"] + page),
    ):
        code = segno.make_qr(link, error="m").svg_data_uri(border=3, light="#fff")
        assert caller.get(f"{game.url}/host-link").ok() == {"link": link, "qr": code}
