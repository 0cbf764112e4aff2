import click
import pytest

from infra.cli import main
from tests.promises import commands
from tests.promises.freeze import released


def breaks():
    return list(commands.breaks(released("commands"), commands.record()))


def flag(command, name):
    return next(option for option in main.commands[command].params if name in option.opts)


def refuse(*_):
    raise click.BadParameter("no")


def test_every_released_command_line_is_still_taken():
    assert breaks() == []


@pytest.mark.parametrize(
    ("command", "name", "fact", "value", "said"),
    [
        ("serve", "--port", "opts", ["--listen"], "is gone"),
        ("serve", "--port", "default", 8080, "has another default"),
        ("serve", "--port", "type", click.IntRange(1, 65535), "has a higher minimum"),
        ("serve", "--host", "type", click.INT, "has another type"),
        ("serve", "--store", "type", click.Choice(["sqlite"]), "has lost a choice"),
        ("serve", "--stage", "required", True, "is now required"),
        ("deploy", "--budget", "type", click.IntRange(1, 100), "has a lower maximum"),
        ("deploy", "--rate", "help", "[default: 100]", "has another default"),
        ("deploy", "--email", "callback", refuse, "has lost a choice"),
    ],
)
def test_a_changed_flag_is_noticed(monkeypatch, command, name, fact, value, said):
    monkeypatch.setattr(flag(command, name), fact, value)
    assert breaks() == [f"parlour {command} {name} {said}"]


def test_a_missing_command_is_noticed(monkeypatch):
    monkeypatch.delitem(main.commands, "new-key")
    assert breaks() == ["parlour new-key is gone"]


def test_a_changed_makefile_or_bot_is_noticed(monkeypatch, tmp_path):
    makefile = (commands.ROOT / "Makefile").read_text()
    (tmp_path / "Makefile").write_text(makefile.replace("\nlint:", "\nx:").replace("$(ARGS)", ""))
    for bot in commands.BOTS.glob("*.py"):
        (tmp_path / bot.name).write_text(bot.read_text().replace('"--room"', '"--hall"'))
    monkeypatch.setattr(commands, "ROOT", tmp_path)
    monkeypatch.setattr(commands, "BOTS", tmp_path)
    assert {"make lint is gone", "make run ARGS is gone", "robots.py --room is gone"} < {*breaks()}


def test_an_addition_is_no_break(monkeypatch):
    serve = main.commands["serve"]
    monkeypatch.setattr(serve, "params", [*serve.params, click.Option(["--quiet"])])
    monkeypatch.setattr(flag("serve", "--store"), "type", click.Choice(["sqlite", "moto", "new"]))
    monkeypatch.setattr(flag("deploy", "--rate"), "type", click.IntRange(0))
    assert breaks() == []
