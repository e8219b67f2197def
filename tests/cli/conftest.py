import pytest

from jungleboard.cli import main


@pytest.fixture
def jungleboard(capsys, tmp_path, monkeypatch):
    """Runs a command in an empty folder, and gives its exit status, output and errors."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run
