from tests.promises.programs import play_nim, server_with, write_documented_game
from tests.support.arenas import Hosted


def test_the_documented_sixth_game_takes_one_folder_and_one_line(tmp_path):
    write_documented_game(tmp_path / "nim")
    with server_with(tmp_path, tmp_path / "nim") as server:
        play_nim(server.api, *Hosted(server.api).enrol("Ada", "Bob"))
